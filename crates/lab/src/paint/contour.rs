//! Contour lines, by marching squares.

use super::Field;
use crate::view::{Contour, Floats};

impl Field {
    /// Where the field crosses a level, traced through every `step`-th pixel.
    pub fn contour(&self, level: f64, step: usize) -> Contour {
        let mut segments = Floats::default();
        // A region painted at exactly the level must not fall on either side of it by rounding.
        let bar = level as f32 + 1e-5;
        for row in (0..self.size.saturating_sub(step)).step_by(step) {
            let [upper, lower] =
                [row, row + step].map(|row| &self.values[row * self.size..][..self.size]);
            for column in (0..self.size - step).step_by(step) {
                let next = column + step;
                let values = [upper[column], upper[next], lower[next], lower[column]];
                let above = values.map(|value| value > bar);
                if above == [true; 4] || above == [false; 4] {
                    continue;
                }
                let corners =
                    [(column, row), (next, row), (next, row + step), (column, row + step)];
                // A square is crossed on two edges or on four, so the crossings pair up.
                for (from, to) in [(0, 1), (1, 2), (2, 3), (3, 0)] {
                    if above[from] != above[to] {
                        let along = f64::from((bar - values[from]) / (values[to] - values[from]));
                        let between = |a: usize, b: usize| a as f64 + along * (b as f64 - a as f64);
                        let (from, to) = (corners[from], corners[to]);
                        segments.extend(self.place(between(from.0, to.0), between(from.1, to.1)));
                    }
                }
            }
        }
        Contour { level, segments }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::toy::SQUARE;

    #[test]
    fn the_contour_of_a_cone_is_a_circle() {
        let radius = |[x, y]: [f64; 2]| x.hypot(y - 0.2);
        let field = Field::of_places(SQUARE, 100, &mut { radius });
        let segments = field.contour(0.5, 2).segments;
        assert!(segments.chunks(2).all(|end| (radius([end[0], end[1]]) - 0.5).abs() < 1e-3));
        let length: f64 = segments.chunks(4).map(|s| (s[0] - s[2]).hypot(s[1] - s[3])).sum();
        assert!((length - std::f64::consts::PI).abs() < 0.01);
    }
}
