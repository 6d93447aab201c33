//! One test program, since each one costs a link.

mod cases;
mod forest;
mod large;
mod laws;
mod slow_twin;
mod switches;
mod validation;
