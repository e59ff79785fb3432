//! A job object: it holds a program and all that it starts, and keeps their accounts.

use std::os::windows::io::{AsRawHandle, HandleOrNull, OwnedHandle};
use std::process::Child;
use std::sync::Arc;
use std::time::Duration;
use std::{io, ptr};

use windows_sys::Win32::System::JobObjects::{
    AssignProcessToJobObject, CreateJobObjectW, JOB_OBJECT_LIMIT_DIE_ON_UNHANDLED_EXCEPTION,
    JOB_OBJECT_LIMIT_KILL_ON_JOB_CLOSE, JOBOBJECT_BASIC_ACCOUNTING_INFORMATION as Accounts,
    JOBOBJECT_EXTENDED_LIMIT_INFORMATION as Limits, JOBOBJECTINFOCLASS,
    JobObjectBasicAccountingInformation, JobObjectExtendedLimitInformation,
    QueryInformationJobObject, SetInformationJobObject, TerminateJobObject,
};
use windows_sys::core::BOOL;

use crate::program::platform::Usage;

/// Names the processes of one run. They die with its last clone, even if we crash.
#[derive(Clone)]
pub struct Group(Arc<OwnedHandle>);

impl Group {
    pub(super) fn new() -> io::Result<Self> {
        // SAFETY: both arguments may be null, and the result is null or a handle of our own.
        let job =
            unsafe { HandleOrNull::from_raw_handle(CreateJobObjectW(ptr::null(), ptr::null())) };
        let job = OwnedHandle::try_from(job).map_err(|_| io::Error::last_os_error())?;
        let mut limits = Limits::default();
        // The second flag keeps a crash from opening a dialog.
        limits.BasicLimitInformation.LimitFlags =
            JOB_OBJECT_LIMIT_KILL_ON_JOB_CLOSE | JOB_OBJECT_LIMIT_DIE_ON_UNHANDLED_EXCEPTION;
        // SAFETY: the class, the pointer and the size are of one type.
        checked(unsafe {
            SetInformationJobObject(
                job.as_raw_handle(),
                JobObjectExtendedLimitInformation,
                ptr::from_ref(&limits).cast(),
                size_of::<Limits>() as u32,
            )
        })?;
        Ok(Self(Arc::new(job)))
    }

    pub(super) fn adopt(&self, child: &Child) -> io::Result<()> {
        // SAFETY: both handles are open.
        checked(unsafe { AssignProcessToJobObject(self.0.as_raw_handle(), child.as_raw_handle()) })
    }

    pub fn kill(&self) {
        // SAFETY: the handle is open.
        unsafe { TerminateJobObject(self.0.as_raw_handle(), 1) };
    }

    /// The job's totals. Its memory is the most that it has committed.
    pub(super) fn usage(&self) -> Usage {
        // SAFETY: each class is asked for with its own type.
        let (accounts, limits): (Accounts, Limits) = unsafe {
            (
                self.query(JobObjectBasicAccountingInformation),
                self.query(JobObjectExtendedLimitInformation),
            )
        };
        let ticks = accounts.TotalUserTime + accounts.TotalKernelTime;
        Usage {
            cpu: Duration::from_nanos(ticks as u64 * 100),
            memory: limits.PeakJobMemoryUsed as u64,
            processes: accounts.ActiveProcesses as usize,
            ..Usage::default()
        }
    }

    /// # Safety
    ///
    /// `T` must be the structure that belongs to `class`.
    unsafe fn query<T: Default>(&self, class: JOBOBJECTINFOCLASS) -> T {
        let mut answer = T::default();
        let (buffer, size) = (ptr::from_mut(&mut answer).cast(), size_of::<T>() as u32);
        let job = self.0.as_raw_handle();
        // SAFETY: the call writes at most `size` bytes, of the type that the caller vouches for.
        unsafe { QueryInformationJobObject(job, class, buffer, size, ptr::null_mut()) };
        answer
    }
}

pub fn checked(succeeded: BOOL) -> io::Result<()> {
    match succeeded {
        0 => Err(io::Error::last_os_error()),
        _ => Ok(()),
    }
}
