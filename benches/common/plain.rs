//! The `memory` programs of the tests, built without Turnwise.

use std::ffi::OsString;
use std::fs;
use std::path::Path;
use std::process::Command;

use anyhow::Result;

use super::output_of;
use super::peers::python;

/// Builds the program as its author would, and returns the command that starts it.
pub fn build_plainly(language: &str, file: &Path) -> Result<Vec<OsString>> {
    let out = file.with_file_name("out");
    let build = |tool: &str, flags: &[&str]| {
        output_of(
            Command::new(tool)
                .args(flags)
                .arg(&out)
                .arg(file)
                .args((tool == "cc").then_some("-lm")),
        )
    };
    Ok(match language {
        "python" => vec![python()?, file.into()],
        "javascript" => {
            let source = fs::read_to_string(file)?;
            let function = source.split("\nmemoryGame(").next().unwrap_or_default();
            let call = r#"console.log(memoryGame(require("fs").readFileSync(0, "utf8").split("\n")) ?? "");"#;
            fs::write(&out, format!("{function}\n{call}"))?;
            vec!["node".into(), out.into()]
        }
        "java" => {
            build("javac", &["-encoding", "UTF-8", "-d"])?;
            vec!["java".into(), "-cp".into(), out.into(), "exam.retake.MemoryGame".into()]
        }
        "csharp" => {
            let project = r#"<Project Sdk="Microsoft.NET.Sdk"><PropertyGroup><OutputType>Exe</OutputType>
                <TargetFramework>net$(BundledNETCoreAppTargetFrameworkVersion)</TargetFramework><UseAppHost>false</UseAppHost>
                <ImplicitUsings>enable</ImplicitUsings><InvariantGlobalization>true</InvariantGlobalization>
                <NuGetAudit>false</NuGetAudit></PropertyGroup></Project>"#;
            let project_file = file.with_file_name("game.csproj");
            fs::write(&project_file, project)?;
            let mut dotnet = Command::new("dotnet");
            dotnet
                .env("DOTNET_CLI_TELEMETRY_OPTOUT", "1")
                .env("DOTNET_CLI_WORKLOAD_UPDATE_NOTIFY_DISABLE", "1");
            output_of(
                dotnet
                    .args(["build", "--disable-build-servers", "-c", "Release", "-o"])
                    .arg(&out)
                    .arg(project_file),
            )?;
            vec!["dotnet".into(), out.join("game.dll").into()]
        }
        native => {
            match native {
                "c" => build("cc", &["-O2", "-o"]),
                "cpp" => build("c++", &["-O2", "-o"]),
                _ => build("rustc", &["--edition=2021", "-O", "-o"]),
            }?;
            vec![out.into()]
        }
    })
}
