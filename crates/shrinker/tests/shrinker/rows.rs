//! Faults on rows, test cases and queries.

use crate::harness::{Lines, assert_minimum, join, list, noise};

#[test]
fn state_left_over_from_an_earlier_test_case() {
    let source = "t:1..100; repeat t: n:1..50; [1..99; n]; require sum(n) <= 2000";
    let cases = (0..30).map(|case| list(1 + noise(case, 20), |index| 1 + noise(index * case, 99)));
    let fails = |lines: &Lines<i64>| {
        let lists: Vec<_> = lines[1..].chunks(2).map(|case| &case[1]).collect();
        lists
            .windows(2)
            .any(|two| two[0].len() > two[1].len() && two[0].last() > Some(&50))
    };
    assert_minimum(
        source,
        &format!("30/{}", join("/", cases)),
        fails,
        ("2/2/1 51/1/1", 100),
    );
}

#[test]
fn neighbouring_points_in_a_field() {
    let source = "t:1..9; repeat t: m:1..50 n:1..50 k:1..m*n; repeat k distinct: x:0..m-1 y:0..n-1";
    let fails = |lines: &Lines<i64>| {
        let mut cases = lines[1..].split(|line| line.len() == 3);
        cases.any(|points| {
            points
                .iter()
                .any(|point| points.contains(&vec![point[0] + 1, point[1]]))
        })
    };
    assert_minimum(
        source,
        "2/9 9 1/4 4/40 30 4/3 3/21 17/39 0/20 17",
        fails,
        ("1/2 1 2/0 0/1 0", 40),
    );
}

#[test]
fn a_query_that_covers_an_earlier_update() {
    let source = "n:1..1e6 m:1..1e4 k:1..1e4; [-1e12..1e12; n] lines
                  repeat m + k:
                    | 1 i:1..n v:-1e12..1e12 times m
                    | 2 l:1..n r:l..n times k";
    let query = |index| {
        let first = 1 + noise(index, 50);
        match index % 2 {
            0 => format!("1 {first} {}", noise(index, 1 << 39)),
            _ => format!("2 {first} {}", first + noise(index + 99, 51 - first)),
        }
    };
    let start = format!(
        "50 20 20/{}/{}",
        join("/", (0..50).map(|index| noise(index, 1 << 39))),
        join("/", (0..40).map(query))
    );
    let fails = |lines: &Lines<i64>| {
        let queries = &lines[1 + lines[0][0] as usize..];
        queries.iter().enumerate().any(|(time, ask)| {
            let is_inside = |set: &Vec<i64>| {
                set[0] == 1 && ask[1] < set[1] && set[1] <= ask[2] && set[2] >= 1 << 31
            };
            ask[0] == 2 && queries[..time].iter().any(is_inside)
        })
    };
    assert_minimum(
        source,
        &start,
        fails,
        ("2 1 1/0/0/1 2 2147483648/2 1 2", 240),
    );
}

#[test]
fn a_greedy_knapsack() {
    let source = "n:1..100 capacity:1..1e5; repeat n: weight:1..1e5 fee:0..1000";
    let fails = |lines: &Lines<i64>| {
        let (capacity, mut items) = (lines[0][1], lines[1..].to_vec());
        items.sort_by_key(|item| -item[1]);
        let pack = |chosen: usize| {
            let taken = items
                .iter()
                .enumerate()
                .filter(|(index, _)| chosen >> index & 1 == 1);
            let add = |(room, fee), (_, item): (usize, &Vec<i64>)| {
                if item[0] <= room {
                    (room - item[0], fee + item[1])
                } else {
                    (room, fee)
                }
            };
            taken.fold((capacity, 0), add).1
        };
        (0..1 << items.len()).any(|chosen| pack(chosen) > pack(usize::MAX))
    };
    let start = "5 90000/70000 900/45000 610/99999 5/41000 720/30000 12";
    assert_minimum(source, start, fails, ("3 2/2 1/1 1/1 1", 360));
}

#[test]
fn rows_before_a_sentinel() {
    let fails = |lines: &Lines<i64>| lines.len() > 2;
    assert_minimum(
        "repeat until '0 0': a:0..9 b:0..9",
        "5 5/3 0/9 9/1 7/0 0",
        fails,
        ("0 1/0 1/0 0", 30),
    );
}

#[test]
fn a_triangle_of_rows() {
    let fails = |lines: &Lines<i64>| lines[1..].iter().any(|row| row.get(1) > Some(&5));
    assert_minimum(
        "n:1..9; repeat n as i: [0..9; i]",
        "4/1/2 3/4 5 6/7 8 9 1",
        fails,
        ("2/0/0 6", 30),
    );
}
