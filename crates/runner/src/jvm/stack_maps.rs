//! Moving the verifier's frames along with the code. See section 4.7.4 of the JVM specification.

use super::class_file::{Reader, write};

const ONE_STACK_ITEM: u8 = 247;
const SAME: u8 = 251;
const FULL: u8 = 255;

const OBJECT: u8 = 7;
const UNINITIALISED: u8 = 8;

/// Gives the new place of an old offset.
type Label<'a> = &'a dyn Fn(u16) -> Option<u16>;

pub(super) fn moved(table: &[u8], label: Label) -> Option<Vec<u8>> {
    let reader = &mut Reader(table);
    let frames = reader.u16()?;
    let mut moved = frames.to_be_bytes().to_vec();
    // Each frame gives its distance from the offset just after the one before.
    let (mut old_base, mut new_base) = (0_u16, 0_u16);
    for _ in 0..frames {
        // The short forms hold the distance in their tag, where it may no longer fit.
        let (kind, distance) = match reader.u8()? {
            tag @ 0..64 => (SAME, tag.into()),
            tag @ 64..128 => (ONE_STACK_ITEM, u16::from(tag) - 64),
            tag @ ONE_STACK_ITEM.. => (tag, reader.u16()?),
            _ => return None,
        };
        let old = old_base.checked_add(distance)?;
        let new = label(old)?;
        moved.push(kind);
        write(&mut moved, &[new - new_base]);
        (old_base, new_base) = (old.checked_add(1)?, new.checked_add(1)?);
        match kind {
            ONE_STACK_ITEM => copy_types(reader, 1, &mut moved, label)?,
            FULL => {
                for _locals_then_stack in 0..2 {
                    let count = reader.u16()?;
                    write(&mut moved, &[count]);
                    copy_types(reader, count, &mut moved, label)?;
                }
            }
            _ => copy_types(reader, kind.saturating_sub(SAME).into(), &mut moved, label)?,
        }
    }
    Some(moved)
}

fn copy_types(reader: &mut Reader, count: u16, moved: &mut Vec<u8>, label: Label) -> Option<()> {
    for _ in 0..count {
        let tag = reader.u8()?;
        moved.push(tag);
        match tag {
            OBJECT => write(moved, &[reader.u16()?]),
            UNINITIALISED => write(moved, &[label(reader.u16()?)?]),
            _ => {}
        }
    }
    Some(())
}
