//! Each guard of the sandbox, tried on something that the test has made, and shown to be what
//! stops the program: without the sandbox the same program gets through.

use std::net::{TcpListener, UdpSocket};
use std::os::unix::net::{UnixDatagram, UnixListener};
use std::process::Command;

use super::*;

const HEADERS: &str = "#define _GNU_SOURCE\n#include <arpa/inet.h>\n#include <fcntl.h>\n\
    #include <signal.h>\n#include <sys/resource.h>\n#include <sys/stat.h>\n#include <sys/un.h>\n";

fn can_confine() -> bool {
    crate::process::confinement().map_err(skip).is_ok()
}

fn unconfined() -> Options {
    Options { confine: false, ..Options::default() }
}

/// Whether the C condition `attempt` holds, given `target` as a string and as a `number`.
fn gets_through(attempt: &str, target: &str, options: &Options) -> bool {
    let body = format!(
        r#"char target[999]; scanf("%[^\n]", target); int number = atoi(target);
           struct sockaddr_in port = {{AF_INET, htons(number), {{htonl(INADDR_LOOPBACK)}}}};
           struct sockaddr_un path = {{AF_UNIX}}; strncpy(path.sun_path, target, 100);
           printf("%d", {attempt});"#
    );
    let program = program_with("a.c", HEADERS.to_owned() + &c_source(&body), options).unwrap();
    let (output, ending) = fresh(&program, &batch(target));
    assert_eq!(ending, Ending::Exited);
    output == "1"
}

#[track_caller]
fn is_guarded(attempt: &str, target: impl ToString) {
    let target = target.to_string();
    if can_confine() {
        assert!(!gets_through(attempt, &target, &Options::default()), "{attempt}");
        assert!(gets_through(attempt, &target, &unconfined()), "{attempt}");
    }
}

fn guards_a_file(attempt: &str) {
    let file = tempfile::NamedTempFile::new().unwrap();
    is_guarded(attempt, file.path().display());
}

cases!(guards_a_file {
    from_reading: "open(target, O_RDONLY) >= 0";
    from_writing: "open(target, O_WRONLY) >= 0";
    from_truncating: "truncate(target, 0) == 0";
    from_removing: "unlink(target) == 0";
    from_linking: r#"link(target, "mine") == 0"#;
    from_a_new_mode: "chmod(target, 0) == 0";
    from_a_new_time: "utimensat(AT_FDCWD, target, 0, 0) == 0";
});

#[test]
fn a_program_may_use_its_scratch_folder_but_not_change_its_build() {
    assert!(gets_through(r#"creat("mine", 0600) >= 0"#, "-", &Options::default()));
    let beside_itself = r#"creat(strcat(realpath("/proc/self/exe", target), ".new"), 0600) >= 0"#;
    is_guarded(beside_itself, "-");
}

#[test]
fn sockets_are_guarded() {
    let connect = |family: &str, kind: &str, to: &str| {
        format!("connect(socket({family}, {kind}, 0), (void *)&{to}, sizeof {to}) == 0")
    };
    let tcp = TcpListener::bind("127.0.0.1:0").unwrap();
    is_guarded(&connect("AF_INET", "SOCK_STREAM", "port"), tcp.local_addr().unwrap().port());
    let udp = UdpSocket::bind("127.0.0.1:0").unwrap();
    is_guarded(&connect("AF_INET", "SOCK_DGRAM", "port"), udp.local_addr().unwrap().port());
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("socket");
    let _listener = UnixListener::bind(&path).unwrap();
    is_guarded(&connect("AF_UNIX", "SOCK_STREAM", "path"), path.display());
    let path = folder.path().join("datagrams");
    let _receiver = UnixDatagram::bind(&path).unwrap();
    let through_a_pair = "socketpair(AF_UNIX, SOCK_DGRAM, 0, (int *)target) == 0 \
        && connect(*(int *)target, (void *)&path, sizeof path) == 0";
    is_guarded(through_a_pair, path.display());
}

fn guards_a_process(attempt: &str) {
    let mut bystander = Command::new("sleep").arg("60").env_clear().spawn().unwrap();
    is_guarded(attempt, bystander.id());
    bystander.kill().unwrap();
    bystander.wait().unwrap();
}

cases!(guards_a_process {
    from_signals: "kill(number, SIGCONT) == 0";
    from_new_limits: "prlimit(number, RLIMIT_CORE, &(struct rlimit){0, 0}, 0) == 0";
    from_a_lower_priority: "setpriority(PRIO_PROCESS, number, 19) == 0";
    from_a_look_at_its_environment:
        r#"(sprintf(target, "/proc/%d/environ", number), open(target, O_RDONLY) >= 0)"#;
});

#[test]
fn a_program_may_signal_its_own_children() {
    let attempt = "(number = fork()) ? kill(number, SIGKILL) == 0 : sleep(9)";
    assert!(gets_through(attempt, "-", &Options::default()));
}

#[test]
fn our_environment_is_not_passed_on() {
    let (name, _) = env::vars().find(|(name, _)| name.starts_with("CARGO")).unwrap_or_default();
    assert!(!gets_through("getenv(target) != 0", &name, &Options::default()));
    assert!(gets_through("getenv(target) != 0", "PATH", &Options::default()));
}

#[test]
fn processes_are_capped_at_a_time_and_not_in_all() {
    let body = r#"int n, keep; scanf("%d%d", &n, &keep);
        while (n--) { if (!fork()) sleep(keep), _exit(0); if (!keep) wait(0); }
        sleep(keep > 1);"#;
    for options in [Options::default(), unconfined()] {
        let program = c_program(body, &options);
        assert_eq!(fresh(&program, &batch("100 0")).1, Ending::Exited);
        assert_eq!(fresh(&program, &batch("40 1")).1, Ending::Exited);
        let swarm = fresh(&program, &batch("100 9")).1;
        assert_eq!(
            swarm,
            crashed("the program started too many threads, or more than 64 processes", None)
        );
    }
}

#[test]
fn the_scratch_folder_is_capped() {
    let body = r#"char name[] = "a"; for (; *name < 'e'; ++*name) ftruncate(creat(name, 0600), 20 << 20); sleep(9);"#;
    assert_eq!(fresh(&c_program(body, &Options::default()), &batch("")).1, Ending::OutputLimit);
}

fn a_build_cannot_read(name: &str, source: &str) {
    let secret = tempfile::NamedTempFile::new().unwrap();
    let source = source.replace("SECRET", secret.path().to_str().unwrap());
    if can_confine()
        && let Some(confined) = prepared(name, &source, &Options::default())
    {
        assert!(confined.is_err());
        assert!(program_with(name, &source, &unconfined()).is_some());
        // What an unconfined build has read does not reach a confined check through the cache.
        let again = prepared(name, &source, &Options::default());
        assert!(matches!(again, Some(Err(_))));
    }
}

cases!(a_build_cannot_read {
    with_include: "a.c", "#include \"SECRET\"\nint main() {}";
    with_include_str: "a.rs", "fn main() { print!(\"{}\", include_str!(\"SECRET\")); }";
});

#[test]
fn a_hidden_folder_is_cut_out_of_a_readable_one() {
    let root = tempfile::tempdir().unwrap();
    let class = root.path().join("class");
    fs::create_dir(&class).unwrap();
    fs::write(class.join("answer"), "secret").unwrap();
    fs::write(root.path().join("open"), "open").unwrap();
    std::os::unix::fs::symlink(&class, root.path().join("link")).unwrap();
    let read = |hidden: Vec<_>| {
        let script = "cd \"$0\"; cat open class/answer link/answer; true";
        let words = vec!["sh".into(), "-c".into(), script.into(), root.path().into()];
        let options = Options { hidden, ..Options::default() };
        fresh(&ready(prepare_command(&words, &options).unwrap()), &batch("")).0
    };
    if can_confine() {
        assert_eq!(read(vec![]), "opensecretsecret");
        assert_eq!(read(vec![class]), "open");
    }
}

#[test]
fn a_worker_is_confined_too() {
    let secret = tempfile::NamedTempFile::new().unwrap();
    let input = batch(secret.path().to_str().unwrap());
    let source = "try:\n    open(input())\nexcept PermissionError:\n    print('refused')";
    if can_confine()
        && let Some(program) = program("a.py", source)
    {
        assert_eq!(both_ways(&program, &input), ("refused\n".into(), Ending::Exited, true));
    }
}
