//! Work tied to animation frames.

use std::cell::Cell;
use std::rc::Rc;

use futures::channel::oneshot;
use gloo_timers::future::TimeoutFuture;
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

/// Waits until the frame that shows the page as it is now has been painted.
pub async fn next_paint() {
    next_frame().await;
    TimeoutFuture::new(0).await;
}

pub async fn next_frame() {
    let (sender, receiver) = oneshot::channel();
    request_animation_frame(move || {
        let _ = sender.send(());
    });
    let _ = receiver.await;
}
