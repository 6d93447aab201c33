//! `cargo xtask`: each command installs what it lacks and then does its job.

mod browser;
mod conda;
mod firefox;
mod node;
mod python;
mod shell;
mod tasks;
mod toolchain;

use std::process::ExitCode;

use anyhow::{Result, bail};

use shell::Shell;

const USAGE: &str = "\
Usage: cargo xtask <command>

  serve   Serve the lab on localhost, and rebuild it on every change
  test    Run the native, wasm and browser tests
  build   Write the static site to dist/ and the JavaScript library to lib/
  bench   Time the lab beside its peers; `bench PART` prints one table
  library Write only the library
  files   Build only the wasm module that reads and writes files
  lint    Run rustfmt, clippy, Biome and tsc
  types   Generate the TypeScript types of the lab's queries and views
  setup   Only install, and print the PATH under which trunk and wasm-pack work

Settings, as environment variables:

  COPPICE_TOOLS   Where tools are installed (default: coppice in your cache folder)
  CHROME          The Chrome or Chromium for tests (default: found on the PATH)
  CHROMEDRIVER    Its driver (default: found on the PATH)
  FIREFOX         The Firefox for tests (default: conda-forge's, or found on the PATH)
  GECKODRIVER     Its driver (likewise). Without them those tests are skipped, unless CI=true";

fn main() -> ExitCode {
    match run(&std::env::args().skip(1).collect::<Vec<_>>().join(" ")) {
        Ok(()) => ExitCode::SUCCESS,
        Err(error) => {
            eprintln!("error: {error:#}");
            ExitCode::FAILURE
        }
    }
}

fn run(command: &str) -> Result<()> {
    if let ("bench", parts) = command.split_once(' ').unwrap_or((command, "")) {
        return tasks::bench(&Shell::new()?, parts);
    }
    let task = match command {
        "serve" => tasks::serve,
        "test" => tasks::test,
        "build" => tasks::build,
        "library" => tasks::library,
        "files" => tasks::files,
        "lint" => tasks::lint,
        "types" => tasks::types,
        "setup" => tasks::setup,
        "" | "help" | "--help" | "-h" => {
            println!("{USAGE}");
            return Ok(());
        }
        _ => bail!("there is no command `{command}`\n\n{USAGE}"),
    };
    task(&Shell::new()?)
}
