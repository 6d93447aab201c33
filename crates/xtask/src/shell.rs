//! Runs programs from the workspace's root, with the installed tools first on the `PATH`.

use std::env;
use std::ffi::{OsStr, OsString};
use std::path::{self, PathBuf};
use std::process::Command;

use anyhow::{Context, Result, ensure};

pub struct Shell {
    /// Holds `bin`, filled by Cargo, and `conda`, filled by micromamba.
    pub tools: PathBuf,
    tool_folders: Vec<PathBuf>,
    path: OsString,
}

impl Shell {
    pub fn new() -> Result<Self> {
        let tools = match env::var_os("COPPICE_TOOLS") {
            Some(folder) => path::absolute(folder).context("COPPICE_TOOLS is not a path")?,
            None => dirs::cache_dir().context("set COPPICE_TOOLS to a folder")?.join("coppice"),
        };
        // Read at run time, so that a checkout that has moved still finds itself.
        let manifest = env::var_os("CARGO_MANIFEST_DIR").context("run this as `cargo xtask`")?;
        env::set_current_dir(PathBuf::from(manifest).join("../.."))?;

        let conda_bin = if cfg!(windows) { r"conda\Library\bin" } else { "conda/bin" };
        let tool_folders = vec![tools.join("bin"), tools.join(conda_bin)];
        let inherited = env::var_os("PATH").unwrap_or_default();
        let path =
            env::join_paths(tool_folders.iter().cloned().chain(env::split_paths(&inherited)))?;
        Ok(Self { tools, tool_folders, path })
    }

    pub fn find(&self, program: impl AsRef<OsStr>) -> Option<PathBuf> {
        which::which_in(program, Some(&self.path), env::current_dir().ok()?).ok()
    }

    /// The program that `setting` names, or else the first of the usual ones that exists.
    pub fn locate(&self, setting: &str, usual: &[&str]) -> Result<Option<PathBuf>> {
        let Some(chosen) = env::var_os(setting) else {
            return Ok(usual.iter().find_map(|program| self.find(program)));
        };
        let found = self.find(&chosen);
        found.map(Some).with_context(|| format!("{setting} is {chosen:?}, which is not a program"))
    }

    /// The command for `line`, split at spaces. Add paths, which may hold spaces, with `arg`.
    pub fn command(&self, line: &str) -> Result<Command> {
        let mut words = line.split_whitespace();
        let program = words.next().unwrap_or_default();
        let found =
            self.find(program).with_context(|| format!("`{program}` is not on the PATH"))?;
        let mut command = Command::new(found);
        // `CARGO` names the Cargo that started us, which may lack the wasm target.
        command.args(words).env("PATH", &self.path).env_remove("CARGO");
        Ok(command)
    }

    pub fn run(&self, line: &str) -> Result<()> {
        run(&mut self.command(line)?)
    }

    /// What `line` prints, if it can be run and succeeds.
    pub fn read(&self, line: &str) -> Option<String> {
        let output = self.command(line).ok()?.output().ok()?;
        output.status.success().then(|| String::from_utf8_lossy(&output.stdout).trim().to_owned())
    }

    /// The line that gives the user's own shell our tools, and those in the folder `more`.
    pub fn path_line(&self, more: Option<PathBuf>) -> Result<String> {
        let folders = env::join_paths(self.tool_folders.iter().chain(&more))?;
        let folders = folders.to_string_lossy();
        Ok(if cfg!(windows) {
            format!("$env:PATH = \"{folders};$env:PATH\"")
        } else {
            format!("export PATH=\"{folders}:$PATH\"")
        })
    }
}

pub fn say(message: &str) {
    eprintln!("==> {message}");
}

pub fn run(command: &mut Command) -> Result<()> {
    let program = path::Path::new(command.get_program()).file_stem().unwrap_or_default();
    let words: Vec<_> = std::iter::once(program).chain(command.get_args()).collect();
    let line = words.join(OsStr::new(" ")).to_string_lossy().into_owned();
    say(&line);
    let status = command.status().with_context(|| format!("could not start `{line}`"))?;
    ensure!(status.success(), "`{line}` failed ({status})");
    Ok(())
}

/// Becomes `command` where the system allows it, so that stopping us leaves nothing running.
pub fn hand_over(command: &mut Command) -> Result<()> {
    #[cfg(unix)]
    return Err(std::os::unix::process::CommandExt::exec(command).into());
    #[cfg(not(unix))]
    run(command)
}
