//! After a failure, looks for a cause in the program's set-up: other flags, or a file that it reads.
//!
//! Every further run is in a scratch folder, so the user's files are left alone.

use std::path::Path;
use std::time::{Duration, Instant};

use clap::ValueEnum;

use super::trial::{Grade, Trial};
use crate::generate::contest;
use crate::model::floor::Floor;
use crate::model::judge::Judge;
use crate::model::verdict;
use crate::output::numbers;
use crate::program::{Ending, Program, Setting};
use crate::report::failure::Failure;

/// All further runs together may take this many times the limit for one.
const TIME_FACTOR: u32 = 3;

#[derive(Clone, Copy, PartialEq, Eq)]
struct Flags {
    judge: Judge,
    files: bool,
}

impl Flags {
    fn words(self) -> Vec<String> {
        let mut words = Vec::new();
        if self.judge != Judge::default()
            && let Some(judge) = self.judge.to_possible_value()
        {
            words.push(format!("--judge {}", judge.get_name()));
        }
        if self.files {
            words.push("--files".into());
        }
        words
    }

    fn describe(self) -> String {
        match &self.words()[..] {
            [] => "`castle stress` without --judge or --files".into(),
            words => format!("`castle stress {}`", words.join(" ")),
        }
    }

    fn setting(self) -> Setting {
        if self.files { Setting::Files } else { Setting::StreamsInScratch }
    }
}

/// Runs a failed program again, to find a mistake in its set-up.
pub struct Inquiry<'a> {
    program: &'a Program,
    failed: &'a Trial,
    given: Flags,
    time_limit: Duration,
    started: Instant,
    /// The runs so far. Several judges use the same input, so one run is enough for all of them.
    trials: Vec<Trial>,
}

impl<'a> Inquiry<'a> {
    pub fn new(
        program: &'a Program,
        failed: &'a Trial,
        judge: Judge,
        time_limit: Duration,
    ) -> Self {
        let given = Flags { judge, files: failed.setting == Setting::Files };
        let started = Instant::now();
        Self { program, failed, given, time_limit, started, trials: Vec::new() }
    }

    /// A sentence for each likely cause. When the time is up, or after Ctrl-C, it has only those
    /// that are known by then.
    pub fn causes(mut self, is_first_castle: bool) -> Result<Vec<String>, Failure> {
        let mut causes = vec![self.other_flags()?];
        // A program that has answered an earlier castle does read its input.
        if is_first_castle {
            causes.push(self.ignored_input()?);
        }
        if !self.given.files {
            causes.push(self.file_in_users_folder()?);
        }
        Ok(causes.into_iter().flatten().collect())
    }

    /// If the program fails the sample, tries the other combinations of `--judge` and `--files`,
    /// shortest first. The sentence names the first that passes. If none does, it names one that gives
    /// an answer in the right format, unless the given flags already do.
    fn other_flags(&mut self) -> Result<Option<String>, Failure> {
        let (sample, given) = (contest::sample(), self.given);
        let as_given = self.grade(&sample, given)?;
        if as_given >= Grade::HasRightValues {
            return Ok(None);
        }
        let judges = Judge::value_variants().iter();
        let mut untried: Vec<_> =
            judges.flat_map(|&judge| [false, true].map(|files| Flags { judge, files })).collect();
        let mut with_right_format = Vec::new();
        let preference = |flags: &Flags| (flags.words().len(), flags.judge != given.judge);
        while !untried.is_empty() {
            // A program that hangs in one setting probably does so again, so the other goes first.
            let hangs_in = self.setting_of_latest_hang();
            untried.sort_by_key(|flags| (hangs_in == Some(flags.setting()), preference(flags)));
            let flags = untried.remove(0);
            match self.grade(&sample, flags)? {
                grade @ (Grade::Passes | Grade::HasRightValues) => {
                    let result =
                        if grade == Grade::Passes { "passes it" } else { "gives its values" };
                    return Ok(Some(format!(
                        "The program fails the statement's sample, but {result} with {}.",
                        flags.describe()
                    )));
                }
                Grade::HasRightFormat => with_right_format.push(flags),
                Grade::Fails => {}
            }
        }
        if as_given.max(self.failed.grade(given.judge)?) >= Grade::HasRightFormat {
            return Ok(None);
        }
        Ok(with_right_format.into_iter().min_by_key(preference).map(|flags| {
            format!(
                "The program fails the statement's sample, but its answer has the right format with {}.",
                flags.describe()
            )
        }))
    }

    fn setting_of_latest_hang(&self) -> Option<Setting> {
        let has_hung = |trial: &&Trial| matches!(trial.run.ending, Ending::TooSlow(_));
        Some(self.trials.iter().rfind(has_hung)?.setting)
    }

    fn ignored_input(&self) -> Result<Option<String>, Failure> {
        let input = if self.given.files { "castle.in" } else { "standard input" };
        for &judge in Judge::value_variants() {
            if verdict::faults(&contest::sample(), judge, self.failed.answer())?.is_empty() {
                return Ok(Some(format!(
                    "The program gave the sample's answer to another castle, so it may not be reading \
                     {input}. If it opens a file under `#ifndef ONLINE_JUDGE`, compile it with \
                     -DONLINE_JUDGE."
                )));
            }
        }
        Ok(None)
    }

    fn file_in_users_folder(&mut self) -> Result<Option<String>, Failure> {
        let in_scratch = self.grade(&self.failed.floor, self.given)?;
        if in_scratch <= self.failed.grade(self.given.judge)? {
            return Ok(None);
        }
        let result = if in_scratch == Grade::Passes {
            "passes"
        } else {
            "gets an answer in the right format"
        };
        let other_cause = if Path::new("castle.in").exists() {
            ". If it uses castle.in when that file exists, pass --files"
        } else {
            ", or behave differently from one run to the next"
        };
        Ok(Some(format!(
            "The same castle {result} in an empty folder, so the program may depend on a file in this \
             folder{other_cause}."
        )))
    }

    /// Runs the program, unless it has had this input in this setting, or there is no time left.
    fn grade(&mut self, floor: &Floor, flags: Flags) -> Result<Grade, Failure> {
        let (input, setting) = (numbers::as_test(floor, flags.judge), flags.setting());
        let is_same = |trial: &&Trial| trial.input == input && trial.setting == setting;
        if let Some(trial) = self.trials.iter().find(is_same) {
            return trial.grade(flags.judge);
        }
        let time_left =
            self.time_limit.saturating_mul(TIME_FACTOR).saturating_sub(self.started.elapsed());
        if time_left.is_zero() || self.program.is_interrupted() {
            return Ok(Grade::Fails);
        }
        let time_limit = time_left.min(self.time_limit);
        // The failure must still be reported if the program cannot start in another folder.
        let Ok(trial) = Trial::run(self.program, floor.clone(), flags.judge, setting, time_limit)
        else {
            return Ok(Grade::Fails);
        };
        let grade = trial.grade(flags.judge);
        self.trials.push(trial);
        grade
    }
}
