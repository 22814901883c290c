//! Our own project file as something to import: its documents join another project's.

use tagloom_doc::{LabelId, Labels, Layer, Sentence, Status};

use crate::stored::{self, Damage, Records, archive};
use crate::{Fault, Reader, Record};

pub(crate) fn read(reader: &mut Reader, bytes: &[u8]) -> Result<(), Fault> {
    let unreadable =
        |cause: archive::ArchiveError| Fault::new(t!("read-project-unreadable", cause));
    for records in archive::read(bytes).map_err(unreadable)? {
        read_project(reader, &records)?;
    }
    Ok(())
}

fn damaged(damage: &Damage) -> Fault {
    Fault::new(t!("read-project-damaged", damage))
}

fn read_project(reader: &mut Reader, records: &Records) -> Result<(), Fault> {
    let opened = stored::read_project(records).map_err(|it| damaged(&it))?;
    let (project, mut damage) = (opened.value, opened.damage);
    let theirs = project.labels();
    let ours: Vec<_> = theirs.iter().map(|(_, label)| reader.adopt(label)).collect();
    let ours = |id| ours[theirs.resolve(id)?.index()];
    if project.entries().count() < project.catalogue().len() {
        reader.note(None, &t!("read-project-bin"));
    }
    for (id, entry) in project.entries() {
        let document = match stored::read_document(records, id, theirs) {
            Ok(opened) => {
                damage.extend(opened.damage);
                opened.value
            }
            Err(error) => {
                damage.push(error);
                continue;
            }
        };
        let sentences = document.sentences().iter().map(|it| adopted(reader, it, theirs, ours));
        let record = Record {
            sentences: sentences.collect(),
            name: entry.details.name.clone(),
            text: document.text().to_string(),
            class: entry.details.class.and_then(ours),
            language: entry.details.language.clone(),
            marked: project.catalogue().len() > 1,
            untokenised: None,
        };
        if !record.sentences.is_empty() {
            reader.push(1, record)?;
        }
    }
    damage.iter().for_each(|damage| reader.report(damaged(damage)));
    Ok(())
}

fn adopted(
    reader: &mut Reader,
    sentence: &Sentence,
    theirs: &Labels,
    ours: impl Fn(LabelId) -> Option<LabelId>,
) -> Sentence {
    let mut sentence = sentence.resolved(theirs).into_owned();
    for layer in Layer::ALL {
        if sentence.status[layer].is_confirmed() && !sentence.is_checked(layer, theirs) {
            reader.note(None, &t!("read-project-outdated"));
            sentence.status[layer] = Status::Edited;
        }
    }
    sentence.relabel(|label| ours(label).unwrap_or(label));
    sentence
}
