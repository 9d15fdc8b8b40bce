//! Answers each castle on standard input: `cargo run -p castle --example stdin < docs/castle.in`

use std::error::Error;
use std::io::{self, Read, Write};
use std::process::ExitCode;

use castle::{Event, Plan, Reader};

fn answer_each_castle() -> Result<(), Box<dyn Error>> {
    let (mut reader, mut plan) = (Reader::new(), Plan::new());
    for byte in io::stdin().lock().bytes() {
        if reader.push(byte?, &mut plan)? == Some(Event::Castle) {
            writeln!(io::stdout(), "{}", plan.flood()?.answer())?;
        }
    }
    // The last line may lack its line end.
    if reader.end(&mut plan)? == Some(Event::Castle) {
        writeln!(io::stdout(), "{}", plan.flood()?.answer())?;
    }
    Ok(())
}

fn main() -> ExitCode {
    let Err(error) = answer_each_castle() else { return ExitCode::SUCCESS };
    eprintln!("error: {error}");
    ExitCode::FAILURE
}
