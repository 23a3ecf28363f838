//! Carrying a dialogue between two programs.
//!
//! Joining them directly would be faster. But the relay sees which side ended before the other
//! can react, and its buffers keep two programs that both write from blocking each other.

use std::collections::VecDeque;
use std::io::{self, PipeReader, PipeWriter, Read, Write};
use std::os::fd::{AsFd, BorrowedFd, OwnedFd};
use std::sync::atomic::{AtomicU64, Ordering};

use crate::os;

const TRANSCRIPT_BYTES: usize = 64 << 10;

/// One direction of the dialogue.
pub(super) struct Lane {
    speaker: Option<PipeReader>,
    listener: Option<PipeWriter>,
    /// Held so that writing to a program that has ended never raises `SIGPIPE`.
    _listener_end: PipeReader,
    pending: VecDeque<u8>,
    remaining_bytes: u64,
    pub(super) overflowed: bool,
    /// The start of what was said.
    pub(super) transcript: Vec<u8>,
}

impl Lane {
    /// Gives the lane, the speaker's stdout and the listener's stdin.
    pub(super) fn new(max_bytes: u64) -> io::Result<(Self, OwnedFd, OwnedFd)> {
        let (speaker, stdout) = io::pipe()?;
        let (stdin, listener) = io::pipe()?;
        os::set_status_flags(listener.as_fd(), libc::O_NONBLOCK)?;
        let lane = Self {
            speaker: Some(speaker),
            listener: Some(listener),
            _listener_end: stdin.try_clone()?,
            pending: VecDeque::new(),
            remaining_bytes: max_bytes,
            overflowed: false,
            transcript: Vec::new(),
        };
        Ok((lane, stdout.into(), stdin.into()))
    }

    fn interests(&self) -> [libc::pollfd; 2] {
        let listener = self.listener.as_ref().filter(|_| !self.pending.is_empty());
        [
            os::interest(self.speaker.as_ref().map(AsFd::as_fd), libc::POLLIN),
            os::interest(listener.map(AsFd::as_fd), libc::POLLOUT),
        ]
    }

    fn take_in(&mut self, buffer: &mut [u8]) -> io::Result<()> {
        let Some(speaker) = &mut self.speaker else {
            return Ok(());
        };
        let length = os::retrying(|| speaker.read(buffer))?;
        self.overflowed = length as u64 > self.remaining_bytes;
        if length == 0 || self.overflowed {
            self.speaker = None;
        } else {
            self.remaining_bytes -= length as u64;
            self.pending.extend(&buffer[..length]);
            let room = TRANSCRIPT_BYTES - self.transcript.len();
            self.transcript.extend(&buffer[..length.min(room)]);
        }
        Ok(())
    }

    fn pass_on(&mut self) {
        if let Some(listener) = &mut self.listener
            && !self.pending.is_empty()
            && let Ok(length) = listener.write(self.pending.as_slices().0)
        {
            self.pending.drain(..length);
        }
        if self.speaker.is_none() && self.pending.is_empty() {
            self.listener = None;
        }
    }
}

/// Relays until `both_ended` is readable. Gives the index of the lane whose speaker ended first.
pub(super) fn relay(
    lanes: &mut [Lane; 2],
    both_ended: BorrowedFd,
    pulse: &AtomicU64,
) -> io::Result<usize> {
    let mut buffer = vec![0; 64 << 10];
    let mut ended_first = None;
    loop {
        let ending =
            [Some(both_ended), None].map(|descriptor| os::interest(descriptor, libc::POLLIN));
        let mut interests = [lanes[0].interests(), lanes[1].interests(), ending];
        os::poll(interests.as_flattened_mut(), None)?;
        pulse.fetch_add(1, Ordering::Relaxed);
        for (index, lane) in lanes.iter_mut().enumerate() {
            let events = interests[index][0].revents;
            if events != 0 {
                lane.take_in(&mut buffer)?;
            }
            if events & libc::POLLHUP != 0 || lane.speaker.is_none() {
                ended_first.get_or_insert(index);
            }
            lane.pass_on();
        }
        if interests.map(|[readable, _]| readable.revents != 0) == [false, false, true] {
            return Ok(ended_first.unwrap_or_default());
        }
    }
}
