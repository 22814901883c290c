//! Asking the corpus index, and what is shown until it answers.

use std::rc::Rc;

use tagloom_engine::messages::{Explore, ExploreFile, Explored, Progress};
use tagloom_explore::{Answer, File, Filter, Listing, MAX_PLACES, Page, Question, Refusal};
use yew::prelude::*;

use super::controls::{Screen, advice};
use crate::app::{App, use_app};
use crate::components::download;
use crate::worker::JobError;

#[derive(Clone, PartialEq)]
pub(super) struct Ask {
    pub filter: Filter,
    pub question: Question,
    pub page: Page,
}

impl App {
    /// The job that this is for has to be posted at once, since no other is told these changes.
    fn explored(&self, filter: Filter) -> Explored {
        self.update(|state| Explored {
            source: state.session.source(),
            stale: std::mem::take(&mut state.session.saver.stale),
            filter,
        })
    }

    pub(super) async fn explore(
        &self,
        ask: Ask,
        progress: Callback<Progress>,
    ) -> Result<Answer, Failure> {
        let Ask { filter, question, page } = ask;
        let request = Explore { corpus: self.explored(filter), question, page };
        let (answer, _) =
            self.explorer().run(request, &[], progress).await.map_err(Failure::Job)?;
        answer.map_err(Failure::Refused)
    }
}

pub(super) enum Failure {
    Job(JobError),
    Refused(Refusal),
}

impl Failure {
    pub fn text(&self) -> String {
        match self {
            Self::Job(error) => error.to_string(),
            Self::Refused(Refusal::BadRegex(why)) => t!("explore-bad-regex", why),
            Self::Refused(Refusal::UnknownTag(tag)) => t!("explore-unknown-tag", tag),
            Self::Refused(Refusal::UnknownWord(word)) => t!("explore-unknown-word", word),
            Self::Refused(Refusal::TooLong) => t!("explore-too-long"),
            Self::Refused(Refusal::TooManyHits) => t!("explore-too-many-hits", most = MAX_PLACES),
            Self::Refused(Refusal::TooManyPairs) => t!("explore-too-many-pairs"),
        }
    }
}

pub(super) fn failure(text: String, retry: Option<Callback<MouseEvent>>) -> Html {
    html! {
        <div class="panel empty failure" role="alert">
            <p>{ text }</p>
            if let Some(onclick) = retry { <button {onclick}>{ t!("explore-retry") }</button> }
        </div>
    }
}

/// A button that has the index make a file, behind a progress dialog, and downloads it.
pub(super) fn save_button(
    app: &App,
    label: String,
    name: String,
    filter: &Filter,
    file: File,
) -> Html {
    let filter = filter.clone();
    let onclick = app.on(move |app| {
        let (name, filter, file) = (name.clone(), filter.clone(), file.clone());
        app.spawn(async move |app| {
            let extension = match file {
                File::Rows { .. } | File::Cells(_) => "csv",
                File::Market(_) => "mtx",
                File::Ids => "txt",
            };
            let request = ExploreFile { corpus: app.explored(filter), file };
            match app.run_task_on(app.explorer(), &t!("explore-saving"), request, &[]).await {
                Ok((Ok(()), file)) => {
                    file.iter().for_each(|file| download::save(&name, extension, file))
                }
                Ok((Err(refusal), _)) => app.report(Failure::Refused(refusal).text()),
                Err(error) => app.report_job(&error),
            }
            Ok(())
        });
    });
    html! { <button {onclick}>{ label }</button> }
}

/// Draws an answer. It is given the screen as it is then, which is still what was asked about.
type Draw = dyn Fn(&Screen, &Ask, &Answer) -> Html;

#[derive(Properties)]
struct Props {
    ask: Ask,
    draw: Rc<Draw>,
}

impl PartialEq for Props {
    fn eq(&self, _: &Self) -> bool {
        false
    }
}

pub(super) fn asking(ask: Ask, draw: impl Fn(&Screen, &Ask, &Answer) -> Html + 'static) -> Html {
    asking_dyn(ask, Rc::new(draw))
}

fn asking_dyn(ask: Ask, draw: Rc<Draw>) -> Html {
    html! { <Asking ..Props { ask, draw } /> }
}

/// [`asking`] for rows, which are drawn only if there are any.
pub(super) fn listing(ask: Ask, draw: impl Fn(&Screen, &Ask, &Listing) -> Html + 'static) -> Html {
    asking(ask, move |screen, ask, answer| match answer {
        Answer::Listing(listing) if !listing.rows.is_empty() || ask.page.rows.start > 0 => {
            draw(screen, ask, listing)
        }
        _ => advice(t!("explore-no-rows")),
    })
}

/// Asks again whenever the question or the project changes, one question at a time. Meanwhile the
/// last answer stays, so that nothing flickers or jumps.
#[component]
fn Asking(Props { ask, draw }: &Props) -> Html {
    let app = use_app();
    let answered = use_state(|| None::<((Ask, String), Result<Answer, Failure>)>);
    let progress = use_state(|| None::<Progress>);
    let shown = use_mut_ref(Html::default);
    // While the worker is busy, the question that is waiting for its answer.
    let waiting = use_mut_ref(|| None);
    let state = app.state();
    let asked = (ask.clone(), state.session.revision.clone());
    let answer =
        answered.as_ref().filter(|answered| answered.0 == asked).map(|answered| &answered.1);
    let is_busy = answer.is_none();
    use_effect({
        let (app, answered, progress) = (app.clone(), answered.setter(), progress.setter());
        move || {
            if (is_busy || waiting.borrow().is_some())
                && waiting.replace(Some(asked.clone())).is_none()
            {
                app.spawn(async move |app| {
                    let told = Callback::from({
                        let progress = progress.clone();
                        move |step| progress.set(Some(step))
                    });
                    let answer = app.explore(asked.0.clone(), told).await;
                    // Cancel is also meant for whatever was asked meanwhile.
                    let is_cancelled = matches!(answer, Err(Failure::Job(JobError::Cancelled)));
                    let asked = waiting.take().filter(|_| is_cancelled).unwrap_or(asked);
                    answered.set(Some((asked, answer)));
                    progress.set(None);
                    Ok(())
                });
            }
        }
    });
    match answer {
        Some(Ok(answer)) => _ = shown.replace(draw(&Screen::new(&app, &state), ask, answer)),
        Some(Err(why)) => {
            let answered = answered.setter();
            let retry = Callback::from(move |_| answered.set(None));
            _ = shown.replace(failure(why.text(), matches!(why, Failure::Job(_)).then_some(retry)));
        }
        None => {}
    }
    let step =
        progress.as_ref().map_or_else(|| t!("common-counting"), |progress| progress.step.clone());
    let fraction = progress.as_ref().and_then(|progress| Some(progress.fraction?.to_string()));
    html! {
        <div class="asking" aria-busy={is_busy.to_string()}>
            <div>{ shown.borrow().clone() }</div>
            if is_busy {
                <div class="panel waiting" role="status">
                    <span>{ step }</span>
                    <progress aria-label={t!("common-progress")} value={fraction} />
                    <button onclick={app.on(|app| app.explorer().stop(&JobError::Cancelled))}>{ t!("common-cancel") }</button>
                </div>
            }
        </div>
    }
}
