use tagloom_text::language::{guess, guess_each, primary};

#[test]
fn short_english_is_english() {
    for text in [
        "42",
        "Hello",
        "Buy milk",
        "Rio de Janeiro",
        "Los Angeles Lakers win again",
        "Nice café",
        "José Núñez met Zoë Müller.",
        "She moved to 京都 last spring.",
        "Men die young",
        "Great product, fast shipping",
        "lol ok c u tmrw",
        "error: file not found at /usr/local/bin",
        "Apple buys UK startup",
        "London, 25 May (Reuters)",
        "Only 25 may attend",
    ] {
        assert_eq!(guess(text), "en", "{text}");
    }
}

#[test]
fn one_sentence_tells_other_languages() {
    for (language, text) in [
        ("es", "El presidente llegó ayer a Madrid con su familia."),
        ("es", "Quito (Ecuador), 12 may (EFE)."),
        ("fr", "Le train pour Lyon est parti avec une heure de retard."),
        ("de", "Der Zug nach Berlin ist heute nicht gefahren."),
        ("it", "Il treno per Roma è partito con un'ora di ritardo."),
        ("pt", "O comboio para o Porto não saiu da estação."),
        ("nl", "De trein naar Utrecht is vandaag niet vertrokken."),
        ("pl", "Pociąg do Krakowa nie odjechał dzisiaj ze stacji."),
        ("vi", "Chuyến tàu đi Hà Nội hôm nay đã bị hủy vì trời mưa."),
        ("ru", "Я живу в Осло."),
        ("uk", "Він живе у Києві вже п'ять років і працює вчителем."),
        ("el", "Ζω στην Αθήνα."),
        ("ar", "أعيش في القاهرة."),
        ("he", "אני גר בתל אביב."),
        ("ja", "私はIBMで働いている。"),
        ("ja", "RustとWebAssemblyでアプリを作る。"),
        ("ja", "詳しくは https://example.com/documentation/index.html へ"),
        ("ja", "東京駅"),
        ("zh", "我住在北京。"),
        ("ko", "나는 서울에 산다."),
        ("th", "ฉันอยู่ที่กรุงเทพ"),
    ] {
        assert_eq!(guess(text), language, "{text}");
    }
    assert_ne!(guess("Pedro vive en Madrid."), "en");
}

#[test]
fn a_text_too_short_to_tell_follows_its_collection() {
    let mut texts = vec!["今日は晴れです。"; 5];
    texts.extend(["京都大学", "Thanks"]);
    assert_eq!(guess_each(texts)[4..], ["ja", "ja", "en"]);
}

#[test]
fn a_tag_comes_down_to_its_language() {
    assert_eq!(["ja-JP", "EN_us", "jpn", "spa", "sw"].map(primary), ["ja", "en", "ja", "es", "sw"]);
}

#[test]
fn single_sentences_of_real_text_are_told_apart() {
    let Some(web) = tagloom_testkit::shared_text("data/ud-english-ewt/en_ewt-ud-dev.conllu.gz")
    else {
        return;
    };
    let english: Vec<_> = web.lines().filter_map(|line| line.strip_prefix("# text = ")).collect();
    let wrong: Vec<_> = english.iter().filter(|text| guess(text) != "en").collect();
    assert!(english.len() > 1_000 && 200 * wrong.len() < english.len(), "{wrong:?}");

    let Some(news) = tagloom_testkit::shared_text("data/conll2002/esp.testa.gz") else { return };
    let words = |rows: &str| {
        rows.lines().filter_map(|row| row.split(' ').next()).collect::<Vec<_>>().join(" ")
    };
    // Not datelines and scores, which are only names and numbers.
    let is_prose =
        |rows: &&str| rows.lines().filter(|row| row.starts_with(char::is_lowercase)).count() >= 6;
    let spanish: Vec<_> = news.split("\n\n").filter(is_prose).map(words).collect();
    let wrong: Vec<_> = spanish.iter().filter(|text| guess(text) != "es").collect();
    assert!(20 * wrong.len() < spanish.len(), "{} of {}", wrong.len(), spanish.len());
}
