//! The Rust side's tools: what is installed, else conda-forge's builds, else rustup and Cargo.

use std::path::Path;
use std::{env, fs};

use anyhow::{Context, Result};
use serde_json::json;

use crate::conda;
use crate::shell::{Shell, run, say};

pub const WASM_TARGET: &str = "wasm32-unknown-unknown";

const LOCAL_SETTINGS: &str = ".cargo/local-paths.toml";
const CONDA_RUST: &str = "1.96.0";
const CONDA_BINARYEN: &str = "121";
const TRUNK: Tool = Tool { program: "trunk", package: "trunk", version: "0.21.14" };
const WASM_PACK: Tool = Tool { program: "wasm-pack", package: "wasm-pack", version: "0.14.0" };

struct Tool<'a> {
    program: &'a str,
    package: &'a str,
    version: &'a str,
}

impl Tool<'_> {
    fn is_installed(&self, shell: &Shell) -> bool {
        let answer = shell.read(&format!("{} --version", self.program));
        answer.is_some_and(|text| text.split_whitespace().any(|word| word == self.version))
    }

    fn ensure(&self, shell: &Shell) -> Result<()> {
        if self.is_installed(shell) {
            return Ok(());
        }
        let Self { package, version, .. } = self;
        say(&format!("Compiling {package} {version}. This takes a few minutes, once."));
        // Unoptimised, these tools compile several times sooner and are still quick enough.
        let line = format!("cargo install --locked --debug --force {package}@{version} --root");
        run(shell.command(&line)?.arg(&shell.tools))
    }
}

/// Installs what `trunk build` needs. Trunk fetches wasm-opt itself where there is none.
pub fn ensure_build_tools(shell: &Shell) -> Result<()> {
    hide_local_paths()?;
    let complete =
        has_wasm_target(shell) && TRUNK.is_installed(shell) && shell.find("wasm-opt").is_some();
    if !complete {
        try_conda(shell);
    }
    if !has_wasm_target(shell) {
        shell.run(&format!("rustup target add {WASM_TARGET}")).context(
            "Rust lacks the wasm target. Install rustup (https://rustup.rs) or micromamba",
        )?;
    }
    TRUNK.ensure(shell)?;
    let version = &locked_version(shell, "wasm-bindgen")?;
    Tool { program: "wasm-bindgen", package: "wasm-bindgen-cli", version }.ensure(shell)
}

pub fn ensure_wasm_pack(shell: &Shell) -> Result<()> {
    if !WASM_PACK.is_installed(shell) {
        try_conda(shell);
    }
    WASM_PACK.ensure(shell)
}

pub fn ensure_linters(shell: &Shell) -> Result<()> {
    if shell.read("cargo fmt --version").and(shell.read("cargo clippy --version")).is_none() {
        shell.run("rustup component add rustfmt clippy").context("install rustfmt and clippy")?;
    }
    Ok(())
}

fn has_wasm_target(shell: &Shell) -> bool {
    let folder = shell.read(&format!("rustc --print target-libdir --target {WASM_TARGET}"));
    folder.is_some_and(|folder| Path::new(&folder).is_dir())
}

fn locked_version(shell: &Shell, package: &str) -> Result<String> {
    let id = shell.read(&format!("cargo pkgid {package}")).unwrap_or_default();
    let (_, version) =
        id.rsplit_once('@').with_context(|| format!("Cargo.lock has no single {package}"))?;
    Ok(version.to_owned())
}

fn try_conda(shell: &Shell) {
    let packages = [
        ("rust", CONDA_RUST),
        (&format!("rust-std-{WASM_TARGET}"), CONDA_RUST),
        ("binaryen", CONDA_BINARYEN),
        (TRUNK.package, TRUNK.version),
        (WASM_PACK.package, WASM_PACK.version),
    ];
    conda::create(shell, &shell.tools.join("conda"), &packages);
}

/// Keeps the builder's folders out of the wasm, whose panic messages name their source files.
/// Cargo reads the flags from a file, so plain `trunk serve` builds with the same ones.
fn hide_local_paths() -> Result<()> {
    let folders =
        [(dirs::home_dir(), "~"), (env::var_os("CARGO_HOME").map(Into::into), "~/.cargo")];
    let flags: Vec<_> = folders
        .into_iter()
        .filter_map(|(folder, name)| Some((folder?, name)))
        // rustup sets `CARGO_HOME` and other Cargos do not, which must not change the flags.
        .filter(|(folder, _)| {
            Some(folder) != dirs::home_dir().map(|home| home.join(".cargo")).as_ref()
        })
        .map(|(folder, name)| format!("--remap-path-prefix={}={name}", folder.display()))
        .collect();
    let settings = format!("[target.{WASM_TARGET}]\nrustflags = {}\n", json!(flags));
    // Rewriting the file would have Trunk's watcher build again without end.
    if !fs::read_to_string(LOCAL_SETTINGS).is_ok_and(|written| written == settings) {
        fs::write(LOCAL_SETTINGS, settings)?;
    }
    Ok(())
}
