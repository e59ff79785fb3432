//! Compiles a Rust program, and says how to run it.

use super::crash::read_crash;
use crate::language::{Source, Staging};
use crate::process::{MIB, access};
use crate::toolchain::common::{
    Build, BuildError, Context, Purpose, Recipe, as_author, executable_name, follow_up, native,
    staged, texts_of,
};

const SOURCE: &str = "solution.rs";
/// A module of the student's file. It sees all that is in there, and has imports of its own.
const DRIVER: &str = "turnwise-driver.rs";
const DRIVER_END: &str =
    "use super::*;\npub fn tw_start() -> impl std::process::Termination { main() }\n";

pub fn recipe(source: &Source, context: &Context) -> Result<Recipe, BuildError> {
    let linker = which::which("cc").map_or(Vec::new(), |cc| access::installation(&cc));
    let stack = context.options.limits.memory;
    let link_flags = match uses_microsofts_linker(context) {
        true => vec![format!("/STACK:{}", stack.min(native::LARGEST_STACK))],
        false => native::stack_flags(stack),
    };
    let staging = Staging::by_name(&source.files, SOURCE);
    let mut texts = texts_of(source);
    let mut speed = &["-O"][..];
    if context.mode.is_schemata() {
        texts[0].extend(["\n", include_str!("support/switch.rs")]);
        speed = &["-Cdebug-assertions=off", "-Cpanic=abort", "--cap-lints=allow"];
    } else if context.mode.purpose == Purpose::Copy {
        // Without the optimiser it does the same, and is built in half the time.
        speed = &["-Cdebug-assertions=off"];
    }
    let driver = context.driver().map(|driver| format!("{}\n{DRIVER_END}", driver.text));
    let driver_path = format!("{}{DRIVER}", staging.folder_of(0));
    if driver.is_some() {
        // The switch must get its header before the driver reads the input.
        let switch = if context.mode.is_schemata() { "turnwise_switch::start();" } else { "" };
        texts[0] += &format!(
            "\n#[path = \"{DRIVER}\"] mod tw_driver;\n\
             fn main() -> impl std::process::Termination {{ {switch} tw_driver::tw_start() }}\n"
        );
    }
    let rustc = |edition: &str| {
        let launch = context.launch().reading(&linker);
        let launch = launch.args(link_flags.iter().map(|flag| format!("-Clink-arg={flag}")));
        launch
            .args(speed)
            .args(["-Awarnings", "--crate-name=solution", "--edition", edition])
            .args([&staging.paths[0], "-o", &executable_name()])
    };
    let mut build = Build::new(context, &staged(&staging, &texts), rustc("2021"))
        .with_driver(&driver_path, driver.as_deref())
        .with_files(&[native::OWN_STACK]);
    build.source_errors = native::LINKER_ERRORS;
    let built = build.or_on(&["2024"], rustc("2024")).run();
    let folder = as_author(&staging, built)?;
    let launch = native::launch(context, &folder);
    Ok(Recipe { staging, ..Recipe::new(launch, 8 * MIB, read_crash) })
}

fn uses_microsofts_linker(context: &Context) -> bool {
    cfg!(windows)
        && follow_up(&context.installation.executable, "-vV").is_some_and(|it| it.contains("-msvc"))
}
