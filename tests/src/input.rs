//! Runs the command's input layer and its writers in this process.

use std::cell::RefCell;
use std::io::{self, Cursor};
use std::rc::Rc;

use castle::{HeaderOrder, Plan};
use castle_cli::input::{Input, Options, Source};
use castle_cli::model::floor::Floor;
use castle_cli::model::judge::Judge;
use castle_cli::output::form::{self, Form};
use castle_cli::report::console::Console;
use castle_cli::report::failure::Failure;

/// The one castle that the host's input layer finds in a file, or `None` if it finds a fault.
pub fn floor(file: &[u8], options: Options) -> Option<Floor> {
    floor_and_messages(file, options).0
}

/// As [`floor`], with all that the command would say on standard error.
pub fn floor_and_messages(file: &[u8], options: Options) -> (Option<Floor>, String) {
    floor_from(Cursor::new(file.to_vec()), options)
}

/// As [`floor_and_messages`], from any reader.
pub fn floor_from(file: impl io::Read + 'static, options: Options) -> (Option<Floor>, String) {
    let messages = Shared::default();
    let mut console = Console::new(io::sink(), messages.clone());
    let mut input = Input::new(Source::new("file", file, || Ok(())), options);
    let floor = input.only_castle();
    console.show(input.close());
    let floor = floor.map_err(|failure| assert_eq!(console.conclude(Err(failure)), 1)).ok();
    (floor, String::from_utf8(messages.0.take()).expect("messages are UTF-8"))
}

/// What the command would say about a failure.
pub fn messages_for(failure: Failure) -> String {
    let messages = Shared::default();
    Console::new(io::sink(), messages.clone()).conclude(Err(failure));
    String::from_utf8(messages.0.take()).expect("messages are UTF-8")
}

/// Checks that the command's collector and the core's reader find the same castle in a text, or both
/// refuse it. Returns whether they have found one.
pub fn expect_agreement_with_the_core(text: &[u8]) -> bool {
    let mut plan = Plan::new();
    let by_core = plan.parse(text).ok().map(|()| (plan.size(), plan.cells().collect::<Vec<_>>()));
    // Without a judge, the command could take the header in the other order.
    let by_command = |lenient| {
        floor(text, Options { judge: Some(Judge::Usaco), lenient, ..Options::default() })
            .filter(|floor| <Plan as castle::Solver>::LIMIT.check(floor.size()).is_ok())
            .map(|floor| (Some(floor.size()), floor.cells().to_vec()))
    };

    // Only the command decodes Unicode, and takes quotes, floats and drawings.
    let may_be_for_the_command = text.iter().any(|byte| b"\"+o".contains(byte))
        || text.windows(2).any(|pair| matches!(pair, [b'0'..=b'9', b'.' | b'e' | b'E']))
        || text.windows(5).any(|run| run == b"#####");
    // The core skips every title and comment, but the command refuses those that may be a castle.
    let said = floor_and_messages(text, Options::default()).1;
    if ["may also hold a castle", "a drawing begins"].iter().any(|cause| said.contains(cause)) {
        return by_core.is_some();
    }
    if text.is_ascii() && (by_core.is_some() || !may_be_for_the_command) {
        assert_eq!(by_command(false), by_core, "{}", text.escape_ascii());
    }
    // `--lenient` accepts more, but it must not change a valid castle.
    if text.is_ascii() && by_core.is_some() {
        assert_eq!(by_command(true), by_core, "{}", text.escape_ascii());
    }
    by_core.is_some()
}

#[derive(Clone, Default)]
struct Shared(Rc<RefCell<Vec<u8>>>);

impl io::Write for Shared {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.0.borrow_mut().write(bytes)
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}

/// What `castle convert` writes.
pub fn converted(floor: &Floor, form: Form) -> String {
    let mut text = Vec::new();
    form::write(&mut text, floor, form, HeaderOrder::WidthFirst).expect("memory takes it");
    String::from_utf8(text).expect("it is ASCII")
}
