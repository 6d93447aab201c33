//! The Chrome and chromedriver that run the tests.

use std::fs;
use std::path::PathBuf;

use anyhow::{Context, Result};
use serde_json::json;

use crate::shell::{Shell, run};

const CHROMES: &[&str] = &[
    "google-chrome",
    "chromium",
    "chromium-browser",
    "chrome",
    "/Applications/Google Chrome.app/Contents/MacOS/Google Chrome",
    r"C:\Program Files\Google\Chrome\Application\chrome.exe",
];

const ADVICE: &str = "\
the tests need Chrome or Chromium, and a chromedriver of the same version.
  Debian:    sudo apt-get install chromium chromium-driver
  Fedora:    sudo dnf install chromium chromedriver
  Anywhere:  npx @puppeteer/browsers install chrome@stable
             npx @puppeteer/browsers install chromedriver@stable
Put both on the PATH, or set CHROME and CHROMEDRIVER to their paths";

pub struct Browser {
    pub chrome: PathBuf,
    pub driver: PathBuf,
}

impl Browser {
    /// Finds or installs the browser, and points wasm-pack's tests at it.
    pub fn ensure(shell: &Shell) -> Result<Self> {
        let is_root = shell.read("id -u").is_some_and(|id| id == "0");
        if Self::find(shell)?.is_none() && is_root && shell.find("apt-get").is_some() {
            install_with_apt(shell).context(ADVICE)?;
        }
        let browser = Self::find(shell)?.context(ADVICE)?;
        browser.write_webdriver_settings()?;
        Ok(browser)
    }

    fn find(shell: &Shell) -> Result<Option<Self>> {
        let chrome = shell.locate("CHROME", CHROMES)?;
        let driver = shell.locate("CHROMEDRIVER", &["chromedriver"])?;
        Ok(chrome.zip(driver).map(|(chrome, driver)| Self { chrome, driver }))
    }

    fn write_webdriver_settings(&self) -> Result<()> {
        // The test runner adds the headless flags, and turns the sandbox off itself.
        let args =
            ["--disable-background-networking", "--disable-component-update", "--disable-sync"];
        let settings = json!({ "goog:chromeOptions": { "binary": self.chrome, "args": args } });
        Ok(fs::write("crates/wasm/webdriver.json", format!("{settings:#}\n"))?)
    }
}

fn install_with_apt(shell: &Shell) -> Result<()> {
    shell.run("apt-get update")?;
    let line = "apt-get install --yes --no-install-recommends chromium chromium-driver";
    run(shell.command(line)?.env("DEBIAN_FRONTEND", "noninteractive"))
}
