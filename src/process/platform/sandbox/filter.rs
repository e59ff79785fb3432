//! The seccomp filter, which closes what Landlock leaves open.

use std::io;
use std::mem::offset_of;
use std::os::fd::RawFd;

use libc::{
    BPF_ABS, BPF_JEQ, BPF_JGE, BPF_JMP, BPF_JSET, BPF_LD, BPF_RET, BPF_W, EACCES, ENOSYS, EPERM,
    SECCOMP_RET_ALLOW as ALLOW, SECCOMP_RET_ERRNO, SECCOMP_RET_USER_NOTIF, c_int, c_long, c_ulong,
    seccomp_data, sock_filter, sock_fprog,
};

use super::errno::checked;

/// The kernel's `AUDIT_ARCH_*` name for the calling convention that the numbers below belong to.
pub const ARCHITECTURE: Option<u32> = cfg_select! {
    target_arch = "x86_64" => Some(0xC000_003E),
    target_arch = "aarch64" => Some(0xC000_00B7),
    _ => None,
};

/// Refused as if the kernel were too old, which libraries can cope with.
const ABSENT: &[c_long] = &[
    // Its flags lie in memory, where a filter cannot see them.
    libc::SYS_clone3,
    // It makes other calls behind the filter's back.
    libc::SYS_io_uring_setup,
    // It holds memory that no process is charged for.
    libc::SYS_memfd_create,
    libc::SYS_pidfd_send_signal,
];

/// Calls from `fchmodat2` on are absent too: some of them change files, and none is needed yet.
const FIRST_UNKNOWN: u32 = 452;

const FORBIDDEN: &[c_long] = &[
    // Landlock does not guard a file's mode, owner, times or attributes, nor at first its length.
    libc::SYS_fchmod,
    libc::SYS_fchmodat,
    libc::SYS_fchown,
    libc::SYS_fchownat,
    libc::SYS_utimensat,
    libc::SYS_setxattr,
    libc::SYS_lsetxattr,
    libc::SYS_fsetxattr,
    libc::SYS_removexattr,
    libc::SYS_lremovexattr,
    libc::SYS_fremovexattr,
    libc::SYS_truncate,
    // What these make outlives the run, or is shared with other programs.
    libc::SYS_shmget,
    libc::SYS_shmat,
    libc::SYS_shmctl,
    libc::SYS_semget,
    libc::SYS_semctl,
    libc::SYS_semop,
    libc::SYS_semtimedop,
    libc::SYS_msgget,
    libc::SYS_msgctl,
    libc::SYS_msgsnd,
    libc::SYS_msgrcv,
    libc::SYS_mq_open,
    libc::SYS_mq_unlink,
    libc::SYS_add_key,
    libc::SYS_request_key,
    libc::SYS_keyctl,
    // These can slow down all of the user's processes.
    libc::SYS_setpriority,
    libc::SYS_ioprio_set,
    libc::SYS_unshare,
];

const FORKS: &[c_long] = cfg_select! {
    target_arch = "x86_64" => &[libc::SYS_fork, libc::SYS_vfork],
    _ => &[],
};

/// Older forms of the forbidden calls.
const FORBIDDEN_TOO: &[c_long] = cfg_select! {
    target_arch = "x86_64" => &[
        libc::SYS_chmod,
        libc::SYS_chown,
        libc::SYS_lchown,
        libc::SYS_utime,
        libc::SYS_utimes,
        libc::SYS_futimesat,
    ],
    _ => &[],
};

/// These report success and do nothing, so that no child can leave the group that we kill.
const IGNORED: &[c_long] = &[libc::SYS_setsid, libc::SYS_setpgid];

/// Calls that act on the process in their first argument, where 0 is the caller or its group.
pub const AIMED: &[c_long] = &[
    libc::SYS_kill,
    libc::SYS_tkill,
    libc::SYS_tgkill,
    libc::SYS_rt_sigqueueinfo,
    libc::SYS_rt_tgsigqueueinfo,
    libc::SYS_prlimit64,
    libc::SYS_sched_setaffinity,
    libc::SYS_sched_setattr,
    libc::SYS_sched_setparam,
    libc::SYS_sched_setscheduler,
];

pub struct Filter {
    /// Refers new processes and aimed calls to the gatekeeper.
    referring: Vec<sock_filter>,
    /// For when an outer sandbox already holds the one listener that a process may have.
    alone: Vec<sock_filter>,
}

impl Filter {
    pub fn new(vet_forks: bool) -> Self {
        let ask = SECCOMP_RET_USER_NOTIF;
        let on_fork = if vet_forks { ask } else { ALLOW };
        Self { referring: program(on_fork, ask), alone: program(ALLOW, ALLOW) }
    }

    /// Filters the calling process, and returns the gatekeeper's descriptor. Allocates nothing.
    pub fn install(&self) -> io::Result<Option<RawFd>> {
        match install(&self.referring, libc::SECCOMP_FILTER_FLAG_NEW_LISTENER) {
            Ok(listener) => Ok(Some(listener as RawFd)),
            Err(_) => install(&self.alone, 0).map(|_| None),
        }
    }
}

fn install(program: &[sock_filter], flags: c_ulong) -> io::Result<c_long> {
    let program = sock_fprog { len: program.len() as u16, filter: program.as_ptr().cast_mut() };
    let mode = libc::SECCOMP_SET_MODE_FILTER;
    // SAFETY: the kernel only reads the program, whose length is the slice's.
    checked(unsafe { libc::syscall(libc::SYS_seccomp, mode, flags, &raw const program) })
}

fn program(on_fork: u32, on_aim: u32) -> Vec<sock_filter> {
    const F_SETOWN_EX: u32 = 15;
    const FIOSETOWN: u32 = 0x8901;
    const SIOCSPGRP: u32 = 0x8902;
    const FS_IOC_SETFLAGS: u32 = 0x4008_6602;
    const FS_IOC_FSSETXATTR: u32 = 0x401C_5820;
    let fail = |errno: c_int| SECCOMP_RET_ERRNO | errno as u32;
    // Naming a descriptor's owner is a way to have the kernel signal it.
    let owning = [libc::F_SETOWN as u32, F_SETOWN_EX];
    let controls = [FIOSETOWN, SIOCSPGRP, FS_IOC_SETFLAGS, FS_IOC_FSSETXATTR];
    // One of such a pair can still send to any socket that has a path.
    let datagrams = [libc::SOCK_DGRAM as u32];
    let threads = [libc::CLONE_THREAD as u32];
    [
        vec![
            load(offset_of!(seccomp_data, arch)),
            jump(BPF_JEQ, ARCHITECTURE.unwrap_or(0), 1, 0),
            give(fail(ENOSYS)),
            load(offset_of!(seccomp_data, nr)),
            jump(BPF_JGE, FIRST_UNKNOWN, 0, 1),
            give(fail(ENOSYS)),
        ],
        on_calls(ABSENT, &[give(fail(ENOSYS))]),
        on_calls(&[FORBIDDEN, FORBIDDEN_TOO].concat(), &[give(fail(EPERM))]),
        on_calls(&[libc::SYS_socket], &[give(fail(EACCES))]),
        on_calls(&[libc::SYS_socketpair], &choose(1, BPF_JSET, &datagrams, fail(EACCES), ALLOW)),
        on_calls(IGNORED, &[give(fail(0))]),
        on_calls(FORKS, &[give(on_fork)]),
        on_calls(&[libc::SYS_clone], &choose(0, BPF_JSET, &threads, ALLOW, on_fork)),
        on_calls(AIMED, &choose(0, BPF_JEQ, &[0], ALLOW, on_aim)),
        on_calls(&[libc::SYS_fcntl], &choose(1, BPF_JEQ, &owning, fail(EPERM), ALLOW)),
        on_calls(&[libc::SYS_ioctl], &choose(1, BPF_JEQ, &controls, fail(EPERM), ALLOW)),
        vec![give(ALLOW)],
    ]
    .concat()
}

/// Runs `body`, which must give a verdict, if the call is one of `calls`.
fn on_calls(calls: &[c_long], body: &[sock_filter]) -> Vec<sock_filter> {
    let calls: Vec<_> = calls.iter().map(|&call| call as u32).collect();
    if_any(BPF_JEQ, &calls, body)
}

/// Gives `then` if the low half of an argument passes `test` with any of `values`.
fn choose(argument: usize, test: u32, values: &[u32], then: u32, or: u32) -> Vec<sock_filter> {
    let load = load(offset_of!(seccomp_data, args) + 8 * argument);
    [vec![load], if_any(test, values, &[give(then)]), vec![give(or)]].concat()
}

fn if_any(test: u32, values: &[u32], body: &[sock_filter]) -> Vec<sock_filter> {
    if values.is_empty() {
        return Vec::new();
    }
    let tests = (0..values.len()).rev().zip(values).map(|(later, &value)| {
        let past_body = if later == 0 { body.len() } else { 0 };
        jump(test, value, later as u8, past_body as u8)
    });
    tests.chain(body.iter().copied()).collect()
}

fn load(offset: usize) -> sock_filter {
    sock_filter { code: (BPF_LD | BPF_W | BPF_ABS) as u16, k: offset as u32, jt: 0, jf: 0 }
}

fn jump(test: u32, value: u32, if_true: u8, if_false: u8) -> sock_filter {
    sock_filter { code: (BPF_JMP | test) as u16, k: value, jt: if_true, jf: if_false }
}

fn give(verdict: u32) -> sock_filter {
    sock_filter { code: BPF_RET as u16, k: verdict, jt: 0, jf: 0 }
}
