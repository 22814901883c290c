//! Labelled samples, for someone who has no data yet.

use js_sys::Array;
use tagloom_doc::LabelKind;
use tagloom_engine::import::Options;
use tagloom_engine::messages::Import;
use web_sys::File;
use yew::prelude::*;

use crate::app::App;

#[derive(Clone, Copy)]
pub enum Sample {
    /// Parts of speech, chunks and entities.
    Tagged,
    Reviews,
    Words,
}

macro_rules! files {
    ($($name:literal),*) => {
        &[$(($name, include_str!(concat!("../../assets/samples/", $name)))),*]
    };
}

impl Sample {
    fn name(self) -> String {
        match self {
            Self::Tagged => t!("models-sample-tagged"),
            Self::Reviews => t!("models-sample-reviews"),
            Self::Words => t!("models-sample-words"),
        }
    }

    /// Each has some unlabelled text too, to apply a model to.
    fn files(self) -> &'static [(&'static str, &'static str)] {
        match self {
            Self::Tagged => files!("harbour-town.conll", "shipping-news.txt"),
            Self::Reviews => files!("cafe-reviews.csv"),
            Self::Words => files!("word-classes.csv"),
        }
    }

    fn button(self, app: &App) -> Html {
        html! { <button type="button" onclick={app.on(move |app| open_sample(app, self))}>{ self.name() }</button> }
    }
}

/// Makes a project of the sample, and stays on the current screen.
pub fn open_sample(app: &App, sample: Sample) {
    app.spawn(async move |app| {
        let file = |&(name, text): &(&str, &str)| {
            File::new_with_str_sequence(&Array::of1(&text.into()), name)
        };
        let files: Result<Vec<_>, _> = sample.files().iter().map(file).collect();
        let files = files.map_err(|_| t!("models-no-room"))?;
        app.create_project(t!("models-sample-project", name = sample.name())).await?;
        app.finish_saving().await;
        let source = app.state().session.source();
        let request = Import { source, options: Options::default(), suggest: true, ticket: None };
        match app.run_task(&t!("import-reading"), request, &files).await {
            Ok((imported, _)) => drop(app.adopt_import(imported.stored).await?),
            Err(error) => app.report_job(&error),
        }
        Ok(())
    });
}

/// What the screen shows until there is a model.
pub fn invitation(app: &App, has_labels: bool) -> Html {
    html! {
        <section class="panel empty">
            <h2>{ t!("models-empty") }</h2>
            <p>{ if has_labels { t!("models-empty-train") } else { t!("models-empty-label") } }</p>
            <div class="samples">{ for [Sample::Tagged, Sample::Reviews, Sample::Words].map(|sample| sample.button(app)) }</div>
            <p class="muted">{ t!("models-samples-about") }</p>
        </section>
    }
}

/// What the form says when the project has nothing of this kind to learn from.
pub fn lack(app: &App, target: LabelKind) -> Html {
    let (advice, samples) = match target {
        LabelKind::Layer(_) => (t!("models-lack-layer"), &[Sample::Tagged][..]),
        LabelKind::Class => (t!("models-lack-class"), &[Sample::Reviews, Sample::Words][..]),
    };
    html! {
        <>
            <p class="flag">{ advice }</p>
            <div class="samples">{ for samples.iter().map(|sample| sample.button(app)) }</div>
        </>
    }
}
