//! conda-forge's builds, for a machine that has micromamba.

use std::fs;
use std::path::Path;

use crate::shell::{Shell, run, say};

/// Installs these versions of conda-forge's packages into `prefix`, and says whether it could.
pub fn create(shell: &Shell, prefix: &Path, packages: &[(&str, &str)]) -> bool {
    let Ok(mut create) = shell.command("micromamba create --yes --quiet --channel conda-forge")
    else {
        return false;
    };
    create.arg("--override-channels").arg("--prefix").arg(prefix);
    create.args(packages.iter().map(|(package, version)| format!("{package}={version}")));
    // micromamba refuses a folder that an interrupted run left behind. Usually there is none.
    fs::remove_dir_all(prefix).ok();
    run(&mut create).inspect_err(|error| say(&format!("{error:#}. Going on without it."))).is_ok()
}
