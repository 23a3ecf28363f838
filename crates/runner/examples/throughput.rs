//! Measures how many times a second one program can be run.
//!
//! `cargo run --release --example throughput -- SOURCE RUNS WORKERS warm|fresh [CUTOFF_MS] < INPUT`

use std::error::Error;
use std::io::Read;
use std::time::{Duration, Instant};

use counterex_runner::{Job, Limits, Runner, RunnerError, Settings, Source};

fn main() -> Result<(), Box<dyn Error>> {
    let arguments: Vec<String> = std::env::args().skip(1).collect();
    let [source, runs, workers, mode, cutoff @ ..] = &arguments[..] else {
        return Err("usage: throughput SOURCE RUNS WORKERS warm|fresh [CUTOFF_MS] < INPUT".into());
    };
    let (runs, workers): (u32, u32) = (runs.parse()?, workers.parse()?);
    let cutoff = cutoff.first().map(|text| text.parse()).transpose()?;
    let mut input = Vec::new();
    std::io::stdin().read_to_end(&mut input)?;

    let mut settings = Settings::new(std::env::temp_dir().join("counterex-throughput"));
    settings.warm = mode == "warm";
    let started = Instant::now();
    let program = Runner::new(settings)?
        .build(&Source::file(source))?
        .map_err(|error| error.output)?;
    println!("built in {:.0?}", started.elapsed());

    let mut job = Job::new(
        &input,
        program.allowances(Limits::new(Duration::from_secs(2), 256 << 20)),
    );
    job.cutoff = cutoff.map(Duration::from_millis);
    let started = Instant::now();
    let share = || (0..runs / workers).try_fold(None, |_, _| program.run_warm(&job).map(Some));
    let last: Result<Vec<_>, RunnerError> = std::thread::scope(|scope| {
        let threads: Vec<_> = (0..workers).map(|_| scope.spawn(share)).collect();
        threads
            .into_iter()
            .map(|thread| thread.join().expect("no worker panics"))
            .collect()
    });
    let rate = f64::from(runs) / started.elapsed().as_secs_f64();
    println!(
        "{rate:.0} runs a second; {} executions",
        program.executions()
    );
    if let Some(outcome) = last?.pop().flatten() {
        println!(
            "last: {:?}, {:.2?} of CPU, {} KB, fresh: {}",
            outcome.ending, outcome.cpu, outcome.memory_kb, outcome.fresh
        );
        print!(
            "{}",
            counterex_text::abridge(
                &String::from_utf8_lossy(&[outcome.stdout, outcome.stderr].concat()),
                12,
                200
            )
        );
    }
    if let Some(reason) = program.cold_reason() {
        println!("gave up warm runs: {reason}");
    }
    Ok(())
}
