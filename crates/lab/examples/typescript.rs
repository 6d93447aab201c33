//! Writes the TypeScript types of every query and view into the folder given.

use std::any::{TypeId, type_name};
use std::collections::{HashMap, HashSet};

use coppice_lab::query::{Query, View};
use ts_rs::{TS, TypeVisitor};

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let folder = std::env::args().nth(1).ok_or("usage: typescript FOLDER")?;
    let mut files = Files::default();
    files.visit::<Query>();
    files.visit::<View>();
    if !files.clashes.is_empty() {
        return Err(files.clashes.join("; ").into());
    }
    Query::export_all_to(&folder)?;
    View::export_all_to(&folder)?;
    Ok(())
}

/// A type's file has its bare name, and ts-rs does not object when two types share one.
#[derive(Default)]
struct Files {
    seen: HashSet<TypeId>,
    /// By the name in lower case, since some file systems ignore case.
    owners: HashMap<String, &'static str>,
    clashes: Vec<String>,
}

impl TypeVisitor for Files {
    fn visit<T: TS + 'static + ?Sized>(&mut self) {
        if T::output_path().is_none() || !self.seen.insert(TypeId::of::<T>()) {
            return;
        }
        let (name, owner) = (T::ident(), type_name::<T>());
        if let Some(other) = self.owners.insert(name.to_lowercase(), owner) {
            self.clashes.push(format!("{other} and {owner} both need {name}.ts, so rename one"));
        }
        T::visit_dependencies(self);
    }
}

#[test]
fn two_types_of_one_name_clash_but_one_type_used_twice_does_not() {
    #[derive(TS)]
    struct Points;

    let mut files = Files::default();
    files.visit::<View>();
    assert_eq!(files.clashes, [""; 0]);
    files.visit::<Points>();
    let clash = "coppice_lab::view::points::Points and typescript::";
    assert!(matches!(&files.clashes[..], [only] if only.starts_with(clash)), "{:?}", files.clashes);
}
