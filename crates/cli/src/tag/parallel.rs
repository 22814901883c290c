//! An ordered map over a stream, on several threads and in bounded memory.

use std::collections::VecDeque;
use std::sync::{Mutex, mpsc};
use std::thread;

use anyhow::Result;

/// How many items each thread may be ahead of the output.
const AHEAD: usize = 3;

/// Runs `work` on a thread for each of `states`, and gives `take` the results in the items' order.
/// Items are drawn and results taken on the calling thread.
pub fn in_order<S: Send, T: Send, U: Send>(
    items: impl Iterator<Item = T>,
    states: &mut [S],
    work: impl Fn(&mut S, T) -> U + Sync,
    mut take: impl FnMut(U) -> Result<()>,
) -> Result<()> {
    let (queue, jobs) = mpsc::channel::<(T, mpsc::Sender<U>)>();
    let jobs = Mutex::new(jobs);
    let next_job = || jobs.lock().ok()?.recv().ok();
    let room = AHEAD * states.len();
    thread::scope(|scope| {
        // Dropping the queue, also on an error, is what ends the threads.
        let queue = queue;
        for state in states {
            scope.spawn(|| {
                while let Some((item, reply)) = next_job() {
                    drop(reply.send(work(state, item)));
                }
            });
        }
        let mut pending = VecDeque::new();
        for item in items {
            let (reply, result) = mpsc::channel();
            drop(queue.send((item, reply)));
            pending.push_back(result);
            if pending.len() > room
                && let Some(result) = pending.pop_front()
            {
                take(result.recv()?)?;
            }
        }
        pending.into_iter().try_for_each(|result| take(result.recv()?))
    })
}
