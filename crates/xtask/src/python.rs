//! Python environments in the tool cache, each with the packages of one requirements file.

use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

use anyhow::{Context, Result, ensure};

use crate::conda;
use crate::shell::{Shell, run, say};

const OLDEST_PYTHON: &str = "3.11";
const HOW_TO_INSTALL: &str =
    "install Python 3.11 or later with its venv module (python3-venv on Debian), or micromamba";

/// The interpreter of the environment `name`, which is made anew when `requirements` changes.
pub fn ensure(shell: &Shell, name: &str, requirements: &str) -> Result<PathBuf> {
    let folder = shell.tools.join("python").join(name);
    let (wanted, record) = (fs::read(requirements)?, folder.join("installed.txt"));
    if fs::read(&record).is_ok_and(|installed| installed == wanted)
        && let Some(python) = interpreter(&folder)
    {
        return Ok(python);
    }
    say(&format!("Installing the Python packages of {requirements}"));
    if folder.exists() {
        fs::remove_dir_all(&folder)?;
    }
    create(shell, &folder).context(HOW_TO_INSTALL)?;
    let python = interpreter(&folder).context(HOW_TO_INSTALL)?;
    let install = "-m pip install --quiet --disable-pip-version-check --only-binary :all: -r";
    run(Command::new(&python).args(install.split(' ')).arg(requirements))
        .with_context(|| format!("pip could not install the packages of {requirements}"))?;
    fs::write(record, wanted)?;
    Ok(python)
}

fn create(shell: &Shell, folder: &Path) -> Result<()> {
    let probe = format!(
        "import ensurepip, sqlite3, sys; sys.exit(sys.version_info < ({}))",
        OLDEST_PYTHON.replace('.', ",")
    );
    let suits = |program: &&str| {
        let answer = shell.command(program).map(|mut python| python.args(["-c", &probe]).output());
        matches!(answer, Ok(Ok(output)) if output.status.success())
    };
    if let Some(python) = ["python3", "python"].into_iter().find(suits) {
        return run(shell.command(&format!("{python} -m venv"))?.arg(folder));
    }
    let installed = conda::create(shell, folder, &[("python", OLDEST_PYTHON), ("pip", "*")]);
    ensure!(installed, "no Python was found, and none could be installed");
    Ok(())
}

/// Where venv and micromamba put it, on any system.
fn interpreter(folder: &Path) -> Option<PathBuf> {
    let places = ["bin/python", "Scripts/python.exe", "python.exe"];
    places.into_iter().map(|place| folder.join(place)).find(|python| python.exists())
}
