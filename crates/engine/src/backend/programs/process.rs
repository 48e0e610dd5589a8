//! Child processes that do not outlive their owner.

use std::io;
use std::process::{Child, ExitStatus};
use std::time::Duration;

pub(super) use group::Group;

/// How often a deadline is looked at while waiting for a child.
pub(super) const POLL_INTERVAL: Duration = Duration::from_millis(5);

/// A child that is killed and reaped when dropped.
pub(super) struct Process(pub Child);

impl Process {
    pub fn end(&mut self) -> io::Result<ExitStatus> {
        self.0.kill()?;
        self.0.wait()
    }
}

impl Drop for Process {
    fn drop(&mut self) {
        let _ = self.end();
    }
}

#[cfg(unix)]
mod group {
    use std::io;
    use std::os::unix::process::CommandExt;
    use std::path::Path;
    use std::process::{Command, Stdio};

    use super::Process;

    /// Waits for its input to close, removes some files, and kills its own process group.
    const WATCHDOG: &str = r#"trap '' HUP INT TERM; read -r line; command -p rm -f -- "$@"; kill -s KILL 0"#;

    /// A process group that is killed when dropped, along with whatever its members have started.
    ///
    /// Ctrl-C does not reach such a group, and a process that dies by a signal drops nothing. So the
    /// group is led by a shell that reads a pipe from this process, and clears up once it closes.
    pub struct Group {
        watchdog: Process,
    }

    impl Group {
        /// `scratch` has the files to remove if this process dies before the group is dropped.
        pub fn new(scratch: &[&Path]) -> io::Result<Self> {
            let mut shell = Command::new("/bin/sh");
            shell.args(["-c", WATCHDOG, "clausoku-watchdog"]).args(scratch).process_group(0);
            shell.stdin(Stdio::piped()).stdout(Stdio::null()).stderr(Stdio::null());
            Ok(Self { watchdog: Process(shell.spawn()?) })
        }

        pub fn spawn(&self, command: &mut Command) -> io::Result<Process> {
            command.process_group(self.id()).spawn().map(Process)
        }

        /// Names no other group, because the watchdog is not reaped until `self` is gone.
        fn id(&self) -> libc::pid_t {
            self.watchdog.0.id() as libc::pid_t
        }
    }

    impl Drop for Group {
        #[expect(unsafe_code, reason = "the standard library cannot signal a process group")]
        fn drop(&mut self) {
            // SAFETY: `killpg` takes two integers and touches no memory.
            unsafe { libc::killpg(self.id(), libc::SIGKILL) };
        }
    }
}

#[cfg(not(unix))]
mod group {
    use std::io;
    use std::path::Path;
    use std::process::Command;

    use super::Process;

    /// Without process groups, only the child itself is killed.
    pub struct Group;

    impl Group {
        pub fn new(_scratch: &[&Path]) -> io::Result<Self> {
            Ok(Self)
        }

        pub fn spawn(&self, command: &mut Command) -> io::Result<Process> {
            command.spawn().map(Process)
        }
    }
}
