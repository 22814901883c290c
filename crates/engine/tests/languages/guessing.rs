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
    ] {
        assert_eq!(guess(text), "en", "{text}");
    }
}

#[test]
fn one_sentence_tells_other_languages() {
    for (language, text) in [
        ("es", "El presidente llegó ayer a Madrid con su familia."),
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
