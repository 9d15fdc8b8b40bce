//! One run of a program on one castle, and the verdict on it.

use std::time::Duration;

use crate::model::floor::Floor;
use crate::model::judge::Judge;
use crate::model::verdict;
use crate::output::numbers;
use crate::program::{Program, Run, Setting};
use crate::report::failure::Failure;

pub struct Trial {
    pub floor: Floor,
    pub input: Vec<u8>,
    pub setting: Setting,
    pub run: Run,
}

/// How well a program has done, from worst to best.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Grade {
    Fails,
    /// The answer is wrong, but it has the numbers and the wall that the judge asks for.
    HasRightFormat,
    /// Only the white space between them is wrong.
    HasRightValues,
    Passes,
}

impl Trial {
    pub fn run(
        program: &Program,
        floor: Floor,
        judge: Judge,
        setting: Setting,
        time_limit: Duration,
    ) -> Result<Self, Failure> {
        let input = numbers::as_test(&floor, judge);
        let run = program.run(&input, setting, time_limit)?;
        Ok(Self { floor, input, setting, run })
    }

    /// The program's answer, which is empty if it wrote no `castle.out`.
    pub fn answer(&self) -> &str {
        self.run.answer.as_deref().unwrap_or_default()
    }

    /// Everything that `judge` would find wrong.
    pub fn faults(&self, judge: Judge) -> Result<Vec<String>, Failure> {
        let mut faults = self.faults_but_layout(judge)?;
        if faults.is_empty() {
            faults.extend(verdict::layout_fault(judge, self.answer()));
        }
        Ok(faults)
    }

    fn faults_but_layout(&self, judge: Judge) -> Result<Vec<String>, Failure> {
        Ok(match (self.run.ending.fault(), &self.run.answer) {
            (Some(fault), _) => vec![fault],
            (None, None) => vec!["it wrote no castle.out".into()],
            (None, Some(answer)) => verdict::faults(&self.floor, judge, answer)?,
        })
    }

    pub fn grade(&self, judge: Judge) -> Result<Grade, Failure> {
        Ok(if self.faults(judge)?.is_empty() {
            Grade::Passes
        } else if self.faults_but_layout(judge)?.is_empty() {
            Grade::HasRightValues
        } else if self.run.ending.fault().is_none()
            && verdict::has_right_format(judge, self.answer())
        {
            Grade::HasRightFormat
        } else {
            Grade::Fails
        })
    }
}
