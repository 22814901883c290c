use tagloom_doc::{Details, Document, Labels, Layer};
use tagloom_engine::export::{self, Exported, Exporter, Unconfirmed};
use tagloom_engine::import::{self, File, Format, ReadOptions, Report};

/// What an import made.
pub struct Opened {
    pub labels: Labels,
    pub documents: Vec<(Details, Document)>,
    pub report: Report,
}

pub fn try_open(files: Vec<File>, options: &import::Options) -> Result<Opened, Box<Report>> {
    let mut labels = Labels::built_in();
    let imported = import::import(files, options, &mut labels, None, &mut |_| {})?;
    for (_, document) in &imported.documents {
        assert!(document.sentences().iter().all(|it| it.is_sound(document.text(), &labels)));
    }
    Ok(Opened { labels, documents: imported.documents, report: imported.report })
}

pub fn options(read: ReadOptions) -> import::Options {
    import::Options { read, ..import::Options::default() }
}

pub fn format(format: Format) -> ReadOptions {
    ReadOptions { format: Some(format), ..ReadOptions::default() }
}

#[track_caller]
pub fn open_with(name: &str, bytes: impl Into<Vec<u8>>, read: ReadOptions) -> Opened {
    match try_open(vec![File::new(name, bytes)], &options(read)) {
        Ok(opened) => opened,
        Err(report) => panic!("{report}"),
    }
}

#[track_caller]
pub fn open(name: &str, bytes: impl Into<Vec<u8>>) -> Opened {
    open_with(name, bytes, ReadOptions::default())
}

/// Why a file does not open.
#[track_caller]
pub fn refusal(name: &str, bytes: impl Into<Vec<u8>>) -> String {
    let opened = try_open(vec![File::new(name, bytes)], &import::Options::default());
    opened.expect_err("a refusal").to_string()
}

/// Options that write some layers of every sentence.
pub fn everything(format: Format, layers: &[Layer]) -> export::Options {
    export::Options {
        format,
        layer: layers.first().copied(),
        other_layers: layers.to_vec(),
        unconfirmed: Unconfirmed::Include,
        ..export::Options::default()
    }
}

impl Opened {
    /// Every sentence's words, with a `|` between them.
    pub fn sentences(&self) -> Vec<String> {
        let documents = self.documents.iter().map(|(_, document)| document);
        let sentences = documents.flat_map(|document| {
            let words = document.sentences().iter().map(|it| it.words(document.text()));
            words.map(|words| words.collect::<Vec<_>>().join("|"))
        });
        sentences.collect()
    }

    /// Each span as `LABEL:text`.
    pub fn spans(&self, layer: Layer) -> Vec<String> {
        let mut found = Vec::new();
        for (_, document) in &self.documents {
            for span in document.sentences().iter().flat_map(|sentence| sentence.spans(layer)) {
                let (label, text) = (self.labels.name(span.label), &document.text()[span.range]);
                found.push(format!("{label}:{text}"));
            }
        }
        found
    }

    pub fn entities(&self) -> Vec<String> {
        self.spans(Layer::Entity)
    }

    pub fn notes(&self) -> String {
        self.report.problems.notes.iter().map(|note| note.to_string() + "\n").collect()
    }

    pub fn export(&self, options: export::Options) -> Exported {
        let mut exporter = Exporter::new(options, &self.labels);
        self.documents.iter().for_each(|(details, document)| exporter.add(details, document));
        exporter.finish("out")
    }

    /// Some layers of every sentence, in a format that makes one text file.
    pub fn written(&self, format: Format, layers: &[Layer]) -> String {
        text(&self.export(everything(format, layers)))
    }
}

pub fn text(exported: &Exported) -> String {
    String::from_utf8(exported.files[0].bytes.clone()).unwrap()
}

impl Opened {
    /// Each relation as `from -LABEL-> to`.
    pub fn relations(&self) -> Vec<String> {
        let mut found = Vec::new();
        for (_, document) in &self.documents {
            let text = |id| &document.text()[document.entity(id).unwrap().range];
            for it in document.sentences().iter().flat_map(|sentence| sentence.relations()) {
                let label = self.labels.name(it.label);
                found.push(format!("{} -{label}-> {}", text(it.from), text(it.to)));
            }
        }
        found.sort();
        found
    }

    pub fn classes(&self) -> Vec<&str> {
        let classes = self.documents.iter().map(|(details, _)| details.class);
        classes.map(|class| class.map_or("", |class| self.labels.name(class))).collect()
    }

    pub fn texts(&self) -> Vec<&str> {
        self.documents.iter().map(|(_, document)| &**document.text()).collect()
    }
}

#[track_caller]
pub fn open_all(files: Vec<File>) -> Opened {
    try_open(files, &import::Options::default()).unwrap_or_else(|report| panic!("{report}"))
}

/// A doccano record, with offsets in code points.
pub fn labelled(text: &str, spans: &[(usize, usize, &str)]) -> Opened {
    let read = ReadOptions { offsets: Some(import::OffsetUnit::CodePoints), ..Default::default() };
    open_with("a.jsonl", serde_json::json!({ "text": text, "label": spans }).to_string(), read)
}
