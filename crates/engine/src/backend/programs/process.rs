//! Child processes that do not outlive their owner.

use std::io;
#[cfg(unix)]
use std::os::unix::process::CommandExt;
use std::path::Path;
use std::process::{Child, Command, ExitStatus};
use std::time::Duration;

/// How often a deadline is looked at while waiting for a child.
pub(super) const POLL_INTERVAL: Duration = Duration::from_millis(5);

/// A child that is killed and reaped when dropped.
pub(super) struct Process {
    pub child: Child,
}

impl Process {
    pub fn end(&mut self) -> io::Result<ExitStatus> {
        self.child.kill()?;
        self.child.wait()
    }
}

impl Drop for Process {
    fn drop(&mut self) {
        let _ = self.end();
    }
}

/// A process group that is killed when dropped, along with whatever its members have started.
///
/// Ctrl-C does not reach such a group, and a process that dies by a signal drops nothing. So the
/// group is led by a shell that reads a pipe from this process, and clears up once it closes.
/// Where there are no process groups, only the child itself is killed.
pub(super) struct Group {
    #[cfg(unix)]
    watchdog: Process,
}

#[cfg(unix)]
impl Group {
    /// Waits for its input to close, removes some files, and kills its own process group.
    const WATCHDOG: &str = r#"trap '' HUP INT TERM; read -r line; command -p rm -f -- "$@"; kill -s KILL 0"#;

    /// `scratch` has the files to remove if this process dies before the group is dropped.
    pub fn new(scratch: &[&Path]) -> io::Result<Self> {
        use std::process::Stdio;
        let mut shell = Command::new("/bin/sh");
        shell.args(["-c", Self::WATCHDOG, "clausoku-watchdog"]).args(scratch).process_group(0);
        shell.stdin(Stdio::piped()).stdout(Stdio::null()).stderr(Stdio::null());
        Ok(Self { watchdog: Process { child: shell.spawn()? } })
    }

    pub fn spawn(&self, command: &mut Command) -> io::Result<Process> {
        Ok(Process { child: command.process_group(self.id()).spawn()? })
    }

    /// Names no other group, because the watchdog is not reaped until `self` is gone.
    fn id(&self) -> libc::pid_t {
        self.watchdog.child.id() as libc::pid_t
    }
}

#[cfg(unix)]
impl Drop for Group {
    #[expect(unsafe_code, reason = "the standard library cannot signal a process group")]
    fn drop(&mut self) {
        // SAFETY: `killpg` takes two integers and touches no memory.
        unsafe { libc::killpg(self.id(), libc::SIGKILL) };
    }
}

#[cfg(not(unix))]
impl Group {
    pub fn new(_scratch: &[&Path]) -> io::Result<Self> {
        Ok(Self {})
    }

    pub fn spawn(&self, command: &mut Command) -> io::Result<Process> {
        Ok(Process { child: command.spawn()? })
    }
}
