//! The Firefox and geckodriver in which the tests' main path runs a second time.

use std::env;
use std::path::PathBuf;

use anyhow::{Result, ensure};

use crate::conda;
use crate::shell::{Shell, say};

const FIREFOX: &str = "157.0";
const GECKODRIVER: &str = "0.37.1";
const FIREFOXES: &[&str] = &[
    "firefox",
    "firefox-esr",
    "/Applications/Firefox.app/Contents/MacOS/firefox",
    r"C:\Program Files\Mozilla Firefox\firefox.exe",
];

const ADVICE: &str = "\
Install micromamba, or Firefox (https://www.mozilla.org/firefox) and geckodriver
(`cargo install --locked geckodriver`). Put them on the PATH, or set FIREFOX and GECKODRIVER";

/// The tests' settings for both programs. There are none if one is missing, which CI does not allow.
pub fn settings(shell: &Shell) -> Result<Vec<(&'static str, PathBuf)>> {
    let pinned = pinned(shell);
    let find = |setting, in_conda: &str, usual: &[&str]| {
        let ours = pinned.as_ref().and_then(|folder| shell.find(folder.join(in_conda)));
        match ours.filter(|_| env::var_os(setting).is_none()) {
            Some(program) => Ok(Some(program)),
            None => shell.locate(setting, usual),
        }
    };
    // `bin/firefox` is a launcher, which geckodriver does not take for a browser.
    let firefox = find("FIREFOX", "bin/FirefoxApp/firefox", FIREFOXES)?;
    let driver = find("GECKODRIVER", "bin/geckodriver", &["geckodriver"])?;
    if let Some((firefox, driver)) = firefox.zip(driver) {
        return Ok(vec![("FIREFOX", firefox), ("GECKODRIVER", driver)]);
    }
    ensure!(!env::var("CI").is_ok_and(|ci| ci == "true"), "CI must test in Firefox.\n{ADVICE}");
    say(&format!("Skipping the Firefox tests, since Firefox or geckodriver is missing.\n{ADVICE}"));
    Ok(Vec::new())
}

/// The folder of conda-forge's builds, which are installed if micromamba is there to do it.
fn pinned(shell: &Shell) -> Option<PathBuf> {
    let folder = shell.tools.join(format!("firefox-{FIREFOX}-{GECKODRIVER}"));
    let packages = [("firefox", FIREFOX), ("geckodriver", GECKODRIVER)];
    let installed = shell.find(folder.join("bin/geckodriver")).is_some();
    (installed || conda::create(shell, &folder, &packages)).then_some(folder)
}
