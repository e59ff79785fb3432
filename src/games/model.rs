//! Mistakes as variants of a game's rules. They are modelled apart, so the rules hold no switches.

use crate::exercise::Mistake;

/// One form of a mistake: a change to a right program's behaviour `B`. Changes can be combined.
pub struct Model<B> {
    pub mistake: Mistake,
    pub apply: Box<dyn Fn(&mut B) + Send + Sync>,
}

impl Mistake {
    /// The model in which this mistake is the change `apply`.
    pub(super) fn form<B>(&self, apply: impl Fn(&mut B) + Send + Sync + 'static) -> Model<B> {
        Model { mistake: self.clone(), apply: Box::new(apply) }
    }

    pub(super) fn forms<B: 'static>(&self, forms: &[fn(&mut B)]) -> Vec<Model<B>> {
        forms.iter().map(|&apply| self.form(apply)).collect()
    }
}
