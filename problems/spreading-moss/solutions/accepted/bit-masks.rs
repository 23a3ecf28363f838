// Plays the nights out on 64 slabs at a time, looking only at the words that have just changed.

use std::io;

fn main() {
    let input = io::read_to_string(io::stdin()).unwrap();
    let mut tokens = input.split_ascii_whitespace();
    let width: usize = tokens.next().unwrap().parse().unwrap();
    let height: usize = tokens.next().unwrap().parse().unwrap();
    // Every row ends with a spare bit, so that moss cannot run on into the next.
    let stride = width / 64 + 1;
    let mut bare = vec![0_u64; (height + 2) * stride];
    let mut fresh = Vec::new();
    for (slab, token) in tokens.enumerate() {
        let (row, column) = (slab / width + 1, slab % width);
        let (word, bit) = (row * stride + column / 64, 1_u64 << (column % 64));
        match token {
            "0" => bare[word] |= bit,
            "1" => fresh.push((word, bit)),
            _ => {}
        }
    }

    let mut nights = -1;
    while !fresh.is_empty() {
        nights += 1;
        for (word, bits) in std::mem::take(&mut fresh) {
            for (word, reach) in [
                (word, bits << 1 | bits >> 1),
                (word - 1, bits << 63),
                (word + 1, bits >> 63),
                (word - stride, bits),
                (word + stride, bits),
            ] {
                let covered = bare[word] & reach;
                if covered != 0 {
                    bare[word] ^= covered;
                    fresh.push((word, covered));
                }
            }
        }
    }
    let all_covered = bare.iter().all(|&bits| bits == 0);
    println!("{}", if all_covered { nights } else { -1 });
}
