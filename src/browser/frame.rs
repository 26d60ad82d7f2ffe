//! Work tied to animation frames.

use std::cell::Cell;
use std::rc::Rc;

use futures::channel::oneshot;
use leptos::prelude::request_animation_frame;

/// Runs its job in the next frame, once, however often it is asked.
#[derive(Clone)]
pub struct FrameJob {
    job: Rc<dyn Fn()>,
    requested: Rc<Cell<bool>>,
}

impl FrameJob {
    pub fn new(job: impl Fn() + 'static) -> Self {
        Self { job: Rc::new(job), requested: Rc::default() }
    }

    pub fn request(&self) {
        if !self.requested.replace(true) {
            let Self { job, requested } = self.clone();
            request_animation_frame(move || {
                requested.set(false);
                job();
            });
        }
    }
}

pub async fn next_frame() {
    let (sender, receiver) = oneshot::channel();
    request_animation_frame(move || {
        let _ = sender.send(());
    });
    let _ = receiver.await;
}
