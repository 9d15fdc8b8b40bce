//! A program for `castle stress` to run on any platform. Its first argument says how it behaves.

use std::fs::{self, File};
use std::path::Path;
use std::process::{self, Command};
use std::time::Duration;
use std::{env, io, thread};

use castle_tests::grid::Grid;
use castle_tests::oracle;
use castle_tests::wait::poll;

fn main() -> io::Result<()> {
    let args: Vec<String> = env::args().skip(1).collect();
    let answer = |text: String| oracle::answer(&Grid::parse(&text));
    let answer_stdin = || io::read_to_string(io::stdin()).map(answer);
    match args.iter().map(String::as_str).collect::<Vec<_>>()[..] {
        ["right"] => print!("{}", answer_stdin()?),
        ["wrong"] => print!("{}", answer_stdin()?.replace('E', "N")),
        ["files"] => fs::write("castle.out", answer(fs::read_to_string("castle.in")?))?,
        ["abort"] => process::abort(),
        ["exit", hex] => process::exit(u32::from_str_radix(hex, 16).expect("hex").cast_signed()),
        ["right-with-child", lock] => {
            start_child(lock)?;
            print!("{}", answer_stdin()?);
        }
        ["hang-with-child", lock] => {
            start_child(lock)?;
            hang();
        }
        // The lock is released when this process ends, which is how a test can tell.
        ["child", lock] => {
            let file = File::create(lock)?;
            file.lock()?;
            File::create(format!("{lock}.held"))?;
            hang();
        }
        _ => eprintln!("unknown arguments: {args:?}"),
    }
    Ok(())
}

fn start_child(lock: &str) -> io::Result<()> {
    Command::new(env::current_exe()?).args(["child", lock]).spawn()?;
    poll(|| Path::new(&format!("{lock}.held")).exists().then_some(()));
    Ok(())
}

fn hang() {
    thread::sleep(Duration::from_mins(10));
}
