//! The choices of an import. Each shows what was taken from the files until the user picks another.

use tagloom_doc::Layer;
use tagloom_doc::iob::Scheme;
use tagloom_engine::import::{
    Choice, ClassFrom, Column, DocumentPer, Format, OffsetUnit, Options, ReadOptions, Report, Taken,
};
use tagloom_i18n::Message;
use yew::prelude::*;

use crate::components::{Checkbox, Select, changing, dom};
use crate::wording::named;

const ENCODINGS: [(&str, Message); 17] = [
    ("UTF-8", message!("import-unicode")),
    ("windows-1252", message!("import-western")),
    ("windows-1250", message!("import-central")),
    ("ISO-8859-2", message!("import-central")),
    ("windows-1251", message!("import-cyrillic")),
    ("windows-1253", message!("import-greek")),
    ("windows-1254", message!("import-turkish")),
    ("windows-1255", message!("import-hebrew")),
    ("windows-1256", message!("import-arabic")),
    ("macintosh", message!("import-old-mac")),
    ("Shift_JIS", message!("import-japanese")),
    ("EUC-JP", message!("import-japanese")),
    ("gb18030", message!("import-simplified")),
    ("Big5", message!("import-traditional")),
    ("EUC-KR", message!("import-korean")),
    ("UTF-16LE", message!("import-unicode")),
    ("UTF-16BE", message!("import-unicode")),
];

type State = UseStateHandle<Options>;

pub fn reading(options: &State, report: &Report) -> Html {
    let nothing = Taken::default();
    let taken = report.taken.iter().max_by_key(|taken| taken.files).unwrap_or(&nothing);
    let is_asked = |choice| report.problems.errors.iter().any(|error| error.choice == Some(choice));
    let read = &options.read;

    let formats = Format::ALL.into_iter().filter(|it| it.is_readable() && *it != Format::Project);
    let mut formats =
        named(formats.map(Some), |format| format.map(Format::title).unwrap_or_default());
    let is_mixed =
        report.taken.len() > 1 || read.format.is_some() || taken.format == Format::Project;
    formats.extend(is_mixed.then(|| (None, t!("import-detect"))));
    // The other choices were about the old format.
    let set_format = changing(options, |options: &mut Options, format| {
        options.read =
            ReadOptions { format, encoding: options.read.encoding.take(), ..Default::default() };
    });
    let encoding =
        read.encoding.as_ref().or(taken.encoding.as_ref()).map_or("UTF-8", String::as_str);
    let guessed = match &report.languages[..] {
        [only] => Some(only.clone()),
        _ => None,
    };
    let language = options.language.clone().or(guessed);
    let all = crate::text_language::all().into_iter();
    let mut languages: Vec<_> = all.map(|(code, name)| (Some(code.to_owned()), name)).collect();
    languages.extend(
        (language.is_none() || options.language.is_some()).then(|| (None, t!("language-each"))),
    );
    let units =
        [OffsetUnit::CodePoints, OffsetUnit::Utf16, OffsetUnit::Graphemes, OffsetUnit::Bytes];
    let mut units = named(units.map(Some), |unit| unit.map(OffsetUnit::title).unwrap_or_default());
    let offsets = read.offsets.or(taken.offsets);
    let unset = if is_asked(Choice::Offsets) { t!("import-choose") } else { t!("import-detect") };
    units.extend(offsets.is_none().then_some((None, unset)));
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
            <Select<Option<Format>> label={t!("common-format")} options={formats} on_change={set_format}
                value={read.format.or((!is_mixed).then_some(taken.format))} />
            if !matches!(taken.format, Format::Docx | Format::Xlsx | Format::Project) {
                <Select<String> label={t!("import-encoding")} value={encoding.to_owned()}
                    options={ENCODINGS.map(|(name, about)| (name.to_owned(), format!("{about} ({name})"))).to_vec()}
                    on_change={changing(options, |options: &mut Options, name| options.read.encoding = Some(name))} />
            }
            if report.documents > 0 {
                <Select<Option<String>> label={t!("language-field")} value={language} options={languages}
                    on_change={changing(options, |options: &mut Options, code| options.language = code)} />
            }
            { documents(options, taken) }
            if let Some(scheme) = read.scheme.or(taken.scheme) {
                <Select<Scheme> label={t!("common-scheme")} value={scheme} options={named(Scheme::ALL, Scheme::name)}
                    on_change={changing(options, |options: &mut Options, scheme| options.read.scheme = Some(scheme))} />
            }
            if has_offsets || is_asked(Choice::Offsets) {
                <Select<Option<OffsetUnit>> label={t!("common-offsets")} value={offsets} options={units}
                    on_change={changing(options, |options: &mut Options, unit| options.read.offsets = unit)} />
            }
            if is_asked(Choice::TagNames) || !read.tag_names.is_empty() {
                <label class="field">{ t!("import-tag-names") }<input type="text" placeholder="O, B-PER, I-PER" onchange={set_tag_names} /></label>
            }
            if has_labels || options.as_suggestions {
                <Checkbox checked={!options.as_suggestions} on_change={changing(options, |options: &mut Options, on: bool| options.as_suggestions = !on)}>
                    { t!("import-as-confirmed") }
                </Checkbox>
            }
            if empty > 0 {
                <Checkbox checked={read.empty_is_checked} on_change={changing(options, |options: &mut Options, on| options.read.empty_is_checked = on)}>
                    { t!("import-empty-is-checked", count = empty) }
                </Checkbox>
            }
        </>
    }
}

/// What a document is, and where its text and class come from.
fn documents(options: &State, taken: &Taken) -> Html {
    use DocumentPer::{File, Line, Paragraph};
    let units = match taken.format {
        format if format.is_prose() => {
            vec![
                (File, t!("import-per-file")),
                (Paragraph, t!("import-per-paragraph")),
                (Line, t!("import-per-line")),
            ]
        }
        format if format.is_tokenised() => {
            vec![(File, t!("import-as-marked")), (Line, t!("import-per-sentence"))]
        }
        _ => Vec::new(),
    };
    // The columns were those of the old sheet.
    let set_sheet = changing(options, |options: &mut Options, name| {
        let read = &mut options.read;
        (read.sheet, read.text_field, read.class_from) = (Some(name), None, None);
    });
    let sources = [ClassFrom::Nowhere, ClassFrom::Folder, ClassFrom::File].into_iter();
    let sources =
        named(sources.chain(taken.fields.iter().cloned().map(ClassFrom::Field)), |source| {
            match source {
                ClassFrom::Nowhere => t!("common-none"),
                ClassFrom::Folder => t!("import-folder-name"),
                ClassFrom::File => t!("import-file-name"),
                ClassFrom::Field(name) => t!("import-named-column", name),
            }
        });
    html! {
        <>
            if !units.is_empty() {
                <Select<DocumentPer> label={t!("import-document-per")} value={options.read.document_per}
                    options={units}
                    on_change={changing(options, |options: &mut Options, unit| options.read.document_per = unit)} />
            }
            if taken.sheets.len() > 1 {
                <Select<String> label={t!("import-sheet")} options={named(taken.sheets.clone(), |name| name)}
                    value={options.read.sheet.clone().or(taken.sheet.clone()).unwrap_or_default()} on_change={set_sheet} />
            }
            if taken.fields.len() > 1 {
                <Select<String> label={t!("import-text-column")} options={named(taken.fields.clone(), |name| name)}
                    value={options.read.text_field.clone().or(taken.text_field.clone()).unwrap_or_default()}
                    on_change={changing(options, |options: &mut Options, name| options.read.text_field = Some(name))} />
            }
            if taken.fields.len() > 1 || taken.files > 1 || taken.format.is_prose() {
                <Select<ClassFrom> label={t!("common-class")} options={sources}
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
        Column::Index => t!("import-index"),
        Column::Word => t!("common-word"),
        Column::Pos => t!("import-pos"),
        Column::Chunk => t!("common-chunk"),
        Column::Entity => t!("common-entity"),
        Column::Unused => t!("import-unused"),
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
                <Select<Column> label={t!("import-column", number = index + 1)} value={role} options={names.clone()} on_change={set_role} />
                <pre dir="auto">{ cells.join("\n") }</pre>
            </div>
        }
    });
    html! { <div class="columns">{ for columns }</div> }
}
