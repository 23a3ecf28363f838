//! Inserting a call at the start of a method and before each backward jump.
//!
//! That is how a warm JVM stops a case that hangs: `Thread.stop` is gone since Java 20.

use super::class_file::{Attribute, Constants, Reader, write, write_attributes};
use super::instructions::{self, Instruction};
use super::stack_maps;

const INVOKE_STATIC: u8 = 0xb8;
const NO_OPERATION: u8 = 0;

/// A call and a filler. With four bytes, the padding of switches stays as it is.
const POLL_BYTES: usize = 4;

/// The body of a `Code` attribute with calls to the method constant `poll`; `None` also when
/// the method would grow too long.
pub(super) fn with_polls(body: &[u8], poll: u16, constants: &Constants) -> Option<Vec<u8>> {
    let reader = &mut Reader(body);
    let frame_sizes = reader.bytes(4)?;
    let length = reader.u32()?;
    let code = reader.bytes(length as usize)?;
    let handlers =
        reader.list(|reader| Some([reader.u16()?, reader.u16()?, reader.u16()?, reader.u16()?]))?;
    let instructions = instructions::decode(code)?;

    let loop_ends: Vec<usize> = instructions
        .iter()
        .filter(|one| jumps_back(one))
        .map(|one| one.start)
        .collect();
    // A jump to the end of a loop lands on its poll. The first poll stays outside every `try`.
    let label = |old: usize| old + POLL_BYTES * (1 + loop_ends.partition_point(|&end| end < old));
    let short_label = |old: u16| u16::try_from(label(old.into())).ok();
    let code = moved_code(code, &instructions, poll, label)?;

    let mut rewritten = frame_sizes.to_vec();
    rewritten.extend(u32::from(u16::try_from(code.len()).ok()?).to_be_bytes());
    rewritten.extend(code);
    write(&mut rewritten, &[handlers.len() as u16]);
    for [start, end, handler, caught] in handlers {
        write(
            &mut rewritten,
            &[
                short_label(start)?,
                short_label(end)?,
                short_label(handler)?,
                caught,
            ],
        );
    }
    let mut attributes = Vec::new();
    for Attribute { name, body } in reader.attributes()? {
        let body = match constants.text(name)? {
            "StackMapTable" => stack_maps::moved(&body, &short_label)?,
            "LineNumberTable" => moved_lines(&body, short_label)?,
            // The rest is for debuggers.
            _ => continue,
        };
        attributes.push(Attribute { name, body });
    }
    write_attributes(&mut rewritten, &attributes);
    Some(rewritten)
}

fn jumps_back(instruction: &Instruction) -> bool {
    instruction
        .jumps
        .iter()
        .any(|jump| jump.target <= instruction.start)
}

fn moved_code(
    code: &[u8],
    instructions: &[Instruction],
    poll: u16,
    label: impl Fn(usize) -> usize,
) -> Option<Vec<u8>> {
    let [high, low] = poll.to_be_bytes();
    let call: [u8; POLL_BYTES] = [INVOKE_STATIC, high, low, NO_OPERATION];
    let mut moved = call.to_vec();
    for instruction in instructions {
        if jumps_back(instruction) {
            moved.extend(call);
        }
        let start = moved.len();
        moved.extend(&code[instruction.start..][..instruction.length]);
        for jump in &instruction.jumps {
            let distance = label(jump.target) as i32 - start as i32;
            let operand = &mut moved[start + jump.operand..][..jump.width];
            match jump.width {
                2 => operand.copy_from_slice(&i16::try_from(distance).ok()?.to_be_bytes()),
                _ => operand.copy_from_slice(&distance.to_be_bytes()),
            }
        }
    }
    Some(moved)
}

fn moved_lines(table: &[u8], label: impl Fn(u16) -> Option<u16>) -> Option<Vec<u8>> {
    let lines = Reader(table).list(|reader| Some([label(reader.u16()?)?, reader.u16()?]))?;
    let mut moved = Vec::new();
    write(&mut moved, &[lines.len() as u16]);
    write(&mut moved, lines.as_flattened());
    Some(moved)
}
