//! The choices of an export. Only those that its format has a use for are shown.

use tagloom_doc::iob::Scheme;
use tagloom_doc::{LabelKind, Layer};
use tagloom_engine::export::{Format, OffsetUnit, Options, Split, Unconfirmed, Unset};
use yew::prelude::*;

use crate::app::App;
use crate::components::{Checkbox, Select, changing, dom};
use crate::wording::{layer_name, named};

const SHARES: [[u32; 3]; 5] = [[80, 10, 10], [70, 15, 15], [60, 20, 20], [90, 10, 0], [80, 0, 20]];

type State = UseStateHandle<Options>;

pub fn choices(app: &App, options: &State) -> Html {
    let format = options.format;
    let formats = named(Format::ALL.into_iter().filter(|it| it.is_writable()), Format::title);
    let formats = html! {
        <Select<Format> label={t!("common-format")} value={format} options={formats}
            on_change={change(options, |options, format| options.format = format)} />
    };
    if format == Format::Project {
        return formats;
    }
    let has_classes = app.state().editor().labels().active(LabelKind::Class).next().is_some();
    let classes_alone =
        (has_classes && format.holds_classes() && format != Format::Csv).then_some(None);
    let layers = format.layers().iter().copied().map(Some).chain(classes_alone);
    let layers = named(layers, |layer| layer.map_or_else(|| t!("export-classes-only"), layer_name));
    let units = [
        (OffsetUnit::CodePoints, t!("export-code-points")),
        (OffsetUnit::Utf16, t!("export-utf16")),
    ];
    let unconfirmed = |wanted| {
        change(options, move |options, on| {
            options.unconfirmed = if on { wanted } else { Unconfirmed::LeaveOut }
        })
    };
    html! {
        <>
            { formats }
            if !layers.is_empty() {
                <Select<Option<Layer>> label={t!("common-layer")} value={options.layer} options={layers}
                    on_change={change(options, |options, layer| options.layer = layer)} />
            }
            if let Some(main) = options.layer {
                { other_layers(app, options, main) }
                <Checkbox checked={options.unconfirmed == Unconfirmed::Include} on_change={unconfirmed(Unconfirmed::Include)}>
                    { t!("export-unconfirmed") }
                </Checkbox>
                if can_unset(options) {
                    <Checkbox checked={options.unconfirmed == Unconfirmed::Unset} on_change={unconfirmed(Unconfirmed::Unset)}>
                        { t!("export-unset") }
                    </Checkbox>
                }
                { labels(app, options, main) }
                if format.has_scheme() && options.other_layers.iter().chain([&main]).any(|layer| layer.has_spans()) {
                    <Select<Scheme> label={t!("common-scheme")} value={options.scheme} options={named(Scheme::ALL, Scheme::name)}
                        on_change={change(options, |options, scheme| options.scheme = scheme)} />
                }
                if format == Format::Doccano {
                    <Select<OffsetUnit> label={t!("common-offsets")} value={options.offsets}
                        options={units.to_vec()}
                        on_change={change(options, |options, unit| options.offsets = unit)} />
                }
            }
            if format == Format::Conll {
                <Checkbox checked={options.document_marks} on_change={change(options, |options, on| options.document_marks = on)}>
                    { t!("export-document-marks") }
                </Checkbox>
            }
            { split(options) }
        </>
    }
}

fn change<T>(options: &State, change: impl Fn(&mut Options, T) + 'static) -> Callback<T> {
    changing(options, move |options, value| amend(options, |options| change(options, value)))
}

/// Makes a change, and then drops the choices that no longer apply.
pub fn amend(options: &mut Options, change: impl FnOnce(&mut Options)) {
    let before = options.format;
    change(options);
    let format = options.format;
    if format != before {
        options.document_marks = format == Format::Conllu;
        if format == Format::Conllu && !options.other_layers.contains(&Layer::Pos) {
            options.other_layers.push(Layer::Pos);
        }
        options.layer = options
            .layer
            .filter(|layer| format.layers().contains(layer))
            .or(format.layers().first().copied());
    }
    // Relations stay chosen, so that the user is told where a format has no place for them.
    let main = options.layer;
    options.other_layers.retain(|&layer| {
        layer == Layer::Relation || main.is_some_and(|main| fits(format, main, layer))
    });
    if options.unconfirmed == Unconfirmed::Unset && !can_unset(options) {
        options.unconfirmed = Unconfirmed::LeaveOut;
    }
}

fn fits(format: Format, main: Layer, other: Layer) -> bool {
    let implied = main == Layer::Relation && other == Layer::Entity;
    other != main && !implied && format.held(&[main, other]).contains(&other)
}

fn can_unset(options: &Options) -> bool {
    options.format.unset() != Unset::Never && options.layer.is_some_and(Layer::has_spans)
}

fn other_layers(app: &App, options: &State, main: Layer) -> Html {
    let has_relations = app.state().editor().labels().active(Layer::Relation).next().is_some();
    let layers = Layer::ALL.into_iter().filter(|&layer| {
        fits(options.format, main, layer) && (has_relations || layer != Layer::Relation)
    });
    let boxes = layers.map(|layer| {
        let include = change(options, move |options, on: bool| {
            options.other_layers.retain(|&other| other != layer);
            options.other_layers.extend(on.then_some(layer));
        });
        html! {
            <Checkbox checked={options.other_layers.contains(&layer)} on_change={include}>
                { t!("export-add-layer", layer = layer_name(layer).to_lowercase()) }
            </Checkbox>
        }
    });
    boxes.collect()
}

/// The main layer's labels that are in use.
fn labels(app: &App, options: &State, main: Layer) -> Html {
    let state = app.state();
    let labels = state.editor().labels();
    let uses = state.editor().project().total().uses(labels);
    let used: Vec<_> = labels.active(main).filter(|(id, _)| uses[id.index()] > 0).collect();
    let kept = used.iter().filter(|(id, _)| !options.without_labels.contains(id)).count();
    let boxes = used.iter().map(|&(id, label)| {
        let keep = change(options, move |options, on: bool| {
            options.without_labels.retain(|&other| other != id);
            options.without_labels.extend((!on).then_some(id));
        });
        html! { <Checkbox checked={!options.without_labels.contains(&id)} on_change={keep}>{ &label.name }</Checkbox> }
    });
    html! {
        if main != Layer::Pos && used.len() > 1 {
            <details>
                <summary>{ t!("export-labels", all = used.len(), kept) }</summary>
                <div>{ for boxes }</div>
            </details>
        }
    }
}

fn split(options: &State) -> Html {
    let set_seed = |options: &mut Options, event: Event| {
        let seed = dom::value(&event).parse().unwrap_or_default();
        options.split = options.split.map(|split| Split { seed, ..split });
    };
    let set_shares = |options: &mut Options, shares| {
        options.split = options.split.map(|split| Split { shares, ..split })
    };
    html! {
        <>
            <Checkbox checked={options.split.is_some()} on_change={change(options, |options, on: bool| options.split = on.then(Split::default))}>
                { t!("export-split") }
            </Checkbox>
            if let Some(split) = options.split {
                <div class="pair">
                    <Select<[u32; 3]> label={t!("export-shares")} value={split.shares} on_change={change(options, set_shares)}
                        options={named(SHARES, |[train, dev, test]| format!("{train} / {dev} / {test}"))} />
                    <label class="field">{ t!("export-seed") }<input type="number" min="0" value={split.seed.to_string()} onchange={change(options, set_seed)} /></label>
                </div>
            }
        </>
    }
}
