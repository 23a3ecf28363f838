//! Messages, with open files attached, between two of our own processes.

use std::io::{self, Read, Write};
use std::os::fd::{AsRawFd, BorrowedFd, FromRawFd, OwnedFd, RawFd};
use std::os::unix::net::UnixStream;

use serde::Serialize;
use serde::de::DeserializeOwned;

use super::{check, retrying};

const MAX_ATTACHED: usize = 8;

/// Room, suitably aligned, for one control header and [`MAX_ATTACHED`] descriptors.
type ControlBuffer = [u64; 8];

pub(crate) fn send(
    mut socket: &UnixStream,
    message: &impl Serialize,
    attached: &[BorrowedFd],
) -> io::Result<()> {
    assert!(attached.len() <= MAX_ATTACHED);
    let body = serde_json::to_vec(message)?;
    let mut bytes = [&(body.len() as u32).to_ne_bytes()[..], &body].concat();
    let mut part = part_of(&mut bytes);
    let mut control = ControlBuffer::default();
    let mut header = header_for(&mut part);
    if !attached.is_empty() {
        let length = size_of_val(attached) as u32;
        header.msg_control = control.as_mut_ptr().cast();
        // SAFETY: `control` has room for the header and the descriptors, as asserted above.
        unsafe {
            header.msg_controllen = libc::CMSG_SPACE(length) as _;
            let rights = libc::CMSG_FIRSTHDR(&header);
            (*rights).cmsg_level = libc::SOL_SOCKET;
            (*rights).cmsg_type = libc::SCM_RIGHTS;
            (*rights).cmsg_len = libc::CMSG_LEN(length) as _;
            let slots = libc::CMSG_DATA(rights).cast::<RawFd>();
            for (index, descriptor) in attached.iter().enumerate() {
                slots.add(index).write_unaligned(descriptor.as_raw_fd());
            }
        }
    }
    let sent = retrying(|| {
        // SAFETY: everything that `header` points to is still alive.
        check(unsafe { libc::sendmsg(socket.as_raw_fd(), &header, libc::MSG_NOSIGNAL) })
    })?;
    socket.write_all(&bytes[sent as usize..])
}

/// Fails with [`io::ErrorKind::UnexpectedEof`] once the other side has gone.
pub(crate) fn receive<T: DeserializeOwned>(
    mut socket: &UnixStream,
) -> io::Result<(T, Vec<OwnedFd>)> {
    let mut length = [0; 4];
    let mut part = part_of(&mut length);
    let mut control = ControlBuffer::default();
    let mut header = header_for(&mut part);
    header.msg_control = control.as_mut_ptr().cast();
    header.msg_controllen = size_of_val(&control) as _;
    // SAFETY: everything that `header` points to is alive and as long as it says.
    let received =
        retrying(|| check(unsafe { libc::recvmsg(socket.as_raw_fd(), &mut header, 0) }))?;
    let mut attached = Vec::new();
    // SAFETY: the kernel wrote the control header, and the descriptors in it are new and ours.
    unsafe {
        let rights = libc::CMSG_FIRSTHDR(&header);
        if received > 0 && !rights.is_null() && (*rights).cmsg_type == libc::SCM_RIGHTS {
            let slots = libc::CMSG_DATA(rights).cast::<RawFd>();
            let end = rights.byte_add((*rights).cmsg_len as _).cast::<RawFd>();
            for index in 0..end.offset_from(slots) {
                attached.push(OwnedFd::from_raw_fd(slots.offset(index).read_unaligned()));
            }
        }
    }
    socket.read_exact(&mut length[received as usize..])?;
    let mut body = vec![0; u32::from_ne_bytes(length) as usize];
    socket.read_exact(&mut body)?;
    Ok((serde_json::from_slice(&body)?, attached))
}

fn part_of(bytes: &mut [u8]) -> libc::iovec {
    libc::iovec {
        iov_base: bytes.as_mut_ptr().cast(),
        iov_len: bytes.len(),
    }
}

fn header_for(part: &mut libc::iovec) -> libc::msghdr {
    // SAFETY: all zeros is a valid, empty header.
    let mut header: libc::msghdr = unsafe { std::mem::zeroed() };
    header.msg_iov = part;
    header.msg_iovlen = 1;
    header
}
