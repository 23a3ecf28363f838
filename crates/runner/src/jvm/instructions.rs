//! Splitting a method's code into instructions, and finding their jumps.

use super::class_file::Reader;

const TABLE_SWITCH: u8 = 0xaa;
const LOOKUP_SWITCH: u8 = 0xab;
const WIDE: u8 = 0xc4;
const INCREMENT: u8 = 0x84;

pub(super) struct Instruction {
    pub(super) start: usize,
    pub(super) length: usize,
    pub(super) jumps: Vec<Jump>,
}

/// An operand that holds the distance from its instruction to `target`.
pub(super) struct Jump {
    /// Counted from the start of the instruction.
    pub(super) operand: usize,
    pub(super) width: usize,
    pub(super) target: usize,
}

pub(super) fn decode(code: &[u8]) -> Option<Vec<Instruction>> {
    let mut instructions = Vec::new();
    let mut start = 0;
    while start < code.len() {
        let instruction = decode_one(code, start).filter(|one| start + one.length <= code.len())?;
        start += instruction.length;
        instructions.push(instruction);
    }
    Some(instructions)
}

fn decode_one(code: &[u8], start: usize) -> Option<Instruction> {
    let number = |operand: usize, width: usize| {
        let mut reader = Reader(code.get(start + operand..)?);
        Some(if width == 2 {
            reader.u16()? as i16 as isize
        } else {
            reader.u32()? as i32 as isize
        })
    };
    // The operands of a switch begin at a multiple of four.
    let aligned = 4 - start % 4;
    let switch = |cases: isize, stride: usize, header: usize| {
        let cases = usize::try_from(cases)
            .ok()
            .filter(|&cases| cases <= code.len())?;
        let operands = (0..cases)
            .map(|case| aligned + 12 + case * stride)
            .chain([aligned]);
        Some((aligned + header + cases * stride, 4, operands.collect()))
    };
    let (length, width, operands): (usize, usize, Vec<usize>) = match code[start] {
        0x99..=0xa7 | 0xc6 | 0xc7 => (3, 2, vec![1]),
        0xc8 => (5, 4, vec![1]),
        TABLE_SWITCH => switch(number(aligned + 8, 4)? - number(aligned + 4, 4)? + 1, 4, 12)?,
        LOOKUP_SWITCH => switch(number(aligned + 4, 4)?, 8, 8)?,
        WIDE => (
            if *code.get(start + 1)? == INCREMENT {
                6
            } else {
                4
            },
            0,
            Vec::new(),
        ),
        opcode => (plain_length(opcode)?, 0, Vec::new()),
    };
    let jump = |operand| {
        Some(Jump {
            operand,
            width,
            target: start.checked_add_signed(number(operand, width)?)?,
        })
    };
    Some(Instruction {
        start,
        length,
        jumps: operands.into_iter().map(jump).collect::<Option<_>>()?,
    })
}

/// From chapter 6 of the JVM specification. No compiler has emitted `jsr` or `ret` since Java 6.
fn plain_length(opcode: u8) -> Option<usize> {
    Some(match opcode {
        0xa8 | 0xa9 | 0xc9.. => return None,
        0x10 | 0x12 | 0x15..=0x19 | 0x36..=0x3a | 0xbc => 2,
        0x11 | 0x13 | 0x14 | INCREMENT | 0xb2..=0xb8 | 0xbb | 0xbd | 0xc0 | 0xc1 => 3,
        0xc5 => 4,
        0xb9 | 0xba => 5,
        _ => 1,
    })
}
