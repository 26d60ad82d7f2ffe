//! A half-given answer: a page for each question. An approval's reason and a plan's feedback are a form of one page.

use serde::{Deserialize, Serialize};
use serde_json::Value;

use super::{Question, answer, answered};

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Form {
    page: usize,
    pages: Vec<Page>,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
struct Page {
    picked: Vec<usize>,
    text: String,
}

#[derive(Debug, PartialEq)]
pub enum Advance {
    /// This page has no answer yet.
    Stayed,
    Turned,
    /// The outcome to send.
    Finished(Value),
}

impl Form {
    pub fn new(questions: &[Question]) -> Self {
        let page = |question: &Question| Page {
            picked: question.choices.iter().position(|choice| choice.recommended).into_iter().collect(),
            text: String::new(),
        };
        let mut pages: Vec<_> = questions.iter().map(page).collect();
        pages.resize(pages.len().max(1), Page::default());
        Self { page: 0, pages }
    }

    pub fn page(&self) -> usize {
        self.page
    }

    pub fn text(&self) -> &str {
        self.pages.get(self.page).map_or("", |page| &page.text)
    }

    /// Everything typed, on any page.
    pub fn typed(&self) -> String {
        let texts = self.pages.iter().map(|page| page.text.trim()).filter(|text| !text.is_empty());
        texts.collect::<Vec<_>>().join("\n\n")
    }

    pub fn is_picked(&self, choice: usize) -> bool {
        self.pages.get(self.page).is_some_and(|page| page.picked.contains(&choice))
    }

    pub fn has_answer(&self) -> bool {
        self.pages.get(self.page).is_some_and(|page| !page.picked.is_empty() || !page.text.trim().is_empty())
    }

    /// Toggles one of several choices, or makes it the only one. What was typed stays, and is sent with it.
    pub fn pick(&mut self, questions: &[Question], choice: usize) {
        let (Some(question), Some(page)) = (questions.get(self.page), self.pages.get_mut(self.page)) else { return };
        if choice >= question.choices.len() {
            return;
        }
        if !question.multiple {
            page.picked = vec![choice];
        } else if page.picked.contains(&choice) {
            page.picked.retain(|picked| *picked != choice);
        } else {
            page.picked.push(choice);
        }
    }

    /// Starting an answer of one's own gives up a single choice, which may only have been the preselected one.
    pub fn write(&mut self, questions: &[Question], text: String) {
        let Some(page) = self.pages.get_mut(self.page) else { return };
        let single = questions.get(self.page).is_some_and(|question| !question.multiple);
        if single && page.text.trim().is_empty() && !text.trim().is_empty() {
            page.picked.clear();
        }
        page.text = text;
    }

    pub fn back(&mut self) -> Advance {
        self.page = self.page.saturating_sub(1);
        Advance::Turned
    }

    pub fn confirm(&mut self, questions: &[Question]) -> Advance {
        if self.has_answer() { self.advance(questions) } else { Advance::Stayed }
    }

    pub fn skip(&mut self, questions: &[Question]) -> Advance {
        if let Some(page) = self.pages.get_mut(self.page) {
            *page = Page::default();
        }
        self.advance(questions)
    }

    fn advance(&mut self, questions: &[Question]) -> Advance {
        if self.page < questions.len().saturating_sub(1) {
            self.page += 1;
            return Advance::Turned;
        }
        let answers = questions.iter().zip(&self.pages).map(|(question, page)| {
            let picked = question.choices.iter().enumerate().filter(|(index, _)| page.picked.contains(index));
            answer(&question.id, picked.map(|(_, choice)| choice.value.as_str()).collect(), &page.text)
        });
        Advance::Finished(answered(answers.collect()))
    }
}
