//! The choices of an import. Each shows what was taken from the files until the user picks another.

use tagloom_doc::Layer;
use tagloom_doc::iob::Scheme;
use tagloom_engine::import::{
    Choice, ClassFrom, Column, DocumentPer, Format, OffsetUnit, Options, ReadOptions, Report, Taken,
};
use yew::prelude::*;

use crate::components::{Checkbox, Select, changing, dom};
use crate::wording::{counted, named};

const ENCODINGS: [(&str, &str); 17] = [
    ("UTF-8", "Unicode"),
    ("windows-1252", "Western European"),
    ("windows-1250", "Central European"),
    ("ISO-8859-2", "Central European"),
    ("windows-1251", "Cyrillic"),
    ("windows-1253", "Greek"),
    ("windows-1254", "Turkish"),
    ("windows-1255", "Hebrew"),
    ("windows-1256", "Arabic"),
    ("macintosh", "Old Mac"),
    ("Shift_JIS", "Japanese"),
    ("EUC-JP", "Japanese"),
    ("gb18030", "Simplified Chinese"),
    ("Big5", "Traditional Chinese"),
    ("EUC-KR", "Korean"),
    ("UTF-16LE", "Unicode"),
    ("UTF-16BE", "Unicode"),
];

const LANGUAGES: [(&str, &str); 14] = [
    ("en", "English"),
    ("ar", "Arabic"),
    ("zh", "Chinese"),
    ("nl", "Dutch"),
    ("fr", "French"),
    ("de", "German"),
    ("it", "Italian"),
    ("ja", "Japanese"),
    ("ko", "Korean"),
    ("pt", "Portuguese"),
    ("ru", "Russian"),
    ("es", "Spanish"),
    ("th", "Thai"),
    ("und", "Another language"),
];

type State = UseStateHandle<Options>;

pub fn reading(options: &State, report: &Report) -> Html {
    let nothing = Taken::default();
    let taken = report.taken.iter().max_by_key(|taken| taken.files).unwrap_or(&nothing);
    let is_asked = |choice| report.problems.errors.iter().any(|error| error.choice == Some(choice));
    let read = &options.read;

    let formats = Format::ALL.into_iter().filter(|it| it.is_readable() && *it != Format::Project);
    let mut formats = named(formats.map(Some), |format| format.map_or("", Format::title));
    let is_mixed =
        report.taken.len() > 1 || read.format.is_some() || taken.format == Format::Project;
    formats.extend(is_mixed.then(|| (None, "Detect for each file".to_owned())));
    // The other choices were about the old format.
    let set_format = changing(options, |options: &mut Options, format| {
        options.read =
            ReadOptions { format, encoding: options.read.encoding.take(), ..Default::default() };
    });
    let encoding =
        read.encoding.as_ref().or(taken.encoding.as_ref()).map_or("UTF-8", String::as_str);
    let language =
        options.language.as_ref().or(report.language.as_ref()).map_or("und", String::as_str);
    let units =
        [OffsetUnit::CodePoints, OffsetUnit::Utf16, OffsetUnit::Graphemes, OffsetUnit::Bytes];
    let mut units = named(units.map(Some), |unit| unit.map_or("", OffsetUnit::title));
    let offsets = read.offsets.or(taken.offsets);
    let unset = if is_asked(Choice::Offsets) { "Choose…" } else { "Detect for each file" };
    units.extend(offsets.is_none().then(|| (None, unset.to_owned())));
    let has_offsets = matches!(
        taken.format,
        Format::Doccano | Format::LabelStudio | Format::Prodigy | Format::Brat
    );
    let set_tag_names = changing(options, |options: &mut Options, event: Event| {
        let names = dom::value(&event);
        let names = names.split([',', ' ', '[', ']', '"', '\'']).filter(|name| !name.is_empty());
        options.read.tag_names = names.map(str::to_owned).collect();
    });
    let has_labels = Layer::ALL.into_iter().any(|layer| report.confirmed[layer] > 0);
    let empty: usize = report.taken.iter().map(|taken| taken.empty_records).sum();
    html! {
        <>
            <Select<Option<Format>> label="Format" options={formats} on_change={set_format}
                value={read.format.or((!is_mixed).then_some(taken.format))} />
            if !matches!(taken.format, Format::Docx | Format::Xlsx | Format::Project) {
                <Select<String> label="Encoding" value={encoding.to_owned()}
                    options={ENCODINGS.map(|(name, about)| (name.to_owned(), format!("{about} ({name})"))).to_vec()}
                    on_change={changing(options, |options: &mut Options, name| options.read.encoding = Some(name))} />
            }
            if report.documents > 0 {
                <Select<String> label="Language" value={language.to_owned()}
                    options={LANGUAGES.map(|(code, name)| (code.to_owned(), name.to_owned())).to_vec()}
                    on_change={changing(options, |options: &mut Options, code| options.language = Some(code))} />
            }
            { documents(options, taken) }
            if let Some(scheme) = read.scheme.or(taken.scheme) {
                <Select<Scheme> label="Tag scheme" value={scheme} options={named(Scheme::ALL, Scheme::name)}
                    on_change={changing(options, |options: &mut Options, scheme| options.read.scheme = Some(scheme))} />
            }
            if has_offsets || is_asked(Choice::Offsets) {
                <Select<Option<OffsetUnit>> label="Offsets count" value={offsets} options={units}
                    on_change={changing(options, |options: &mut Options, unit| options.read.offsets = unit)} />
            }
            if is_asked(Choice::TagNames) || !read.tag_names.is_empty() {
                <label class="field">{ "Tag names, from 0 up" }<input type="text" placeholder="O, B-PER, I-PER" onchange={set_tag_names} /></label>
            }
            if has_labels || options.as_suggestions {
                <Checkbox checked={!options.as_suggestions} on_change={changing(options, |options: &mut Options, on: bool| options.as_suggestions = !on)}>
                    { "Take the labels as confirmed" }
                </Checkbox>
            }
            if empty > 0 {
                <Checkbox checked={read.empty_is_checked} on_change={changing(options, |options: &mut Options, on| options.read.empty_is_checked = on)}>
                    { format!("Take the {} with no spans as checked", counted(empty, "record")) }
                </Checkbox>
            }
        </>
    }
}

/// What a document is, and where its text and class come from.
fn documents(options: &State, taken: &Taken) -> Html {
    use DocumentPer::{File, Line, Paragraph};
    let units: &[_] = match taken.format {
        format if format.is_prose() => {
            &[(File, "A file"), (Paragraph, "A paragraph"), (Line, "A line")]
        }
        format if format.is_tokenised() => &[(File, "As the file has it"), (Line, "A sentence")],
        _ => &[],
    };
    let sources = [ClassFrom::Nowhere, ClassFrom::Folder, ClassFrom::File].into_iter();
    let sources =
        named(sources.chain(taken.fields.iter().cloned().map(ClassFrom::Field)), |source| {
            match source {
                ClassFrom::Nowhere => "None".to_owned(),
                ClassFrom::Folder => "The folder's name".to_owned(),
                ClassFrom::File => "The file's name".to_owned(),
                ClassFrom::Field(name) => format!("Column “{name}”"),
            }
        });
    html! {
        <>
            if !units.is_empty() {
                <Select<DocumentPer> label="A document is" value={options.read.document_per}
                    options={units.iter().map(|&(unit, name)| (unit, name.to_owned())).collect::<Vec<_>>()}
                    on_change={changing(options, |options: &mut Options, unit| options.read.document_per = unit)} />
            }
            if taken.fields.len() > 1 {
                <Select<String> label="Text column" options={named(taken.fields.clone(), |name| name)}
                    value={options.read.text_field.clone().or(taken.text_field.clone()).unwrap_or_default()}
                    on_change={changing(options, |options: &mut Options, name| options.read.text_field = Some(name))} />
            }
            if taken.fields.len() > 1 || taken.files > 1 || taken.format.is_prose() {
                <Select<ClassFrom> label="Class" options={sources}
                    value={options.read.class_from.clone().unwrap_or(taken.class_from.clone())}
                    on_change={changing(options, |options: &mut Options, source| options.read.class_from = Some(source))} />
            }
        </>
    }
}

/// A CoNLL file's columns, each with its first cells under the choice of what it holds.
pub fn columns(options: &State, report: &Report) -> Html {
    let Some(taken) = report.taken.iter().find(|taken| !taken.columns.is_empty()) else {
        return Html::default();
    };
    let roles: Vec<_> = options
        .read
        .columns
        .clone()
        .unwrap_or_else(|| taken.columns.iter().map(|it| it.0).collect());
    let names = named(Column::ALL, |column| match column {
        Column::Index => "Number",
        Column::Word => "Word",
        Column::Pos => "Part of speech",
        Column::Chunk => "Chunk",
        Column::Entity => "Entity",
        Column::Unused => "Not read",
    });
    let columns = taken.columns.iter().zip(&roles).enumerate().map(|(index, ((_, cells), &role))| {
        let roles = roles.clone();
        let set_role = changing(options, move |options: &mut Options, new| {
            // There is always one word column and at most one of tags, so taking either is a swap.
            let mut roles = roles.clone();
            let holder = roles.iter().position(|&other| other == new && matches!(new, Column::Word | Column::Pos));
            match holder {
                Some(holder) => roles.swap(holder, index),
                None => roles[index] = new,
            }
            options.read.columns = Some(roles);
        });
        html! {
            <div>
                <Select<Column> label={format!("Column {}", index + 1)} value={role} options={names.clone()} on_change={set_role} />
                <pre dir="auto">{ cells.join("\n") }</pre>
            </div>
        }
    });
    html! { <div class="columns">{ for columns }</div> }
}
