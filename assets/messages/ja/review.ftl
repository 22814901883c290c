review-title = レビュー
review-layer = レイヤー
review-mistakes = 誤りの候補
review-mentions = ラベル別の出現
review-comparison = 2 人の作業を比較
review-no-label = ラベルなし
review-page = { $count } 件中 { $first }～{ $last } 件
review-previous = 前へ
review-next = 次へ
review-searching = 誤りを探しています
review-search = 誤りを探す
review-search-again = もう一度探す
review-nothing-confirmed = 誤りは確定済みの文から探します。このレイヤーには、まだ確定した文がありません。
review-go-annotate = 文を確定する
review-found =
    { $count ->
        [0] { $sentences }に、疑わしい箇所は見つかりませんでした。
       *[other] { $sentences }のうち、{ $count } か所に見直しの余地があります。
    }
review-mistake-keys = ↑ ↓ で移動、F で修正、D で却下、E でエディターを開きます。
review-model-disagrees = この文を学習していないモデルの予測と不一致
review-phrase-differs = 同じ語句は { $all } 回中 { $usual } 回がこの付け方
review-label-is-newer = このラベルの追加前に確定
review-fix = 修正
review-fixed = ✓ 変更済み
review-dismiss = 却下
review-dismissed = 却下済み
review-late =
    { $count ->
        [0] { $label } は、{ $sentences }を確定した後に追加されました。そこに候補は見つかりませんでした。
       *[other] { $label } は、{ $sentences }を確定した後に追加されました。そこにある候補 { $count } 件を先頭に表示しています。
    }
review-nowhere-else = ほかには出現しない
review-declared = それらの文は、このラベルについても確認済みになりました。
review-is-labelled = { $label } を付与済み
review-is-suggested = { $label } として提案中
review-is-outside = ラベルなしで確定済み
review-tick = { $number } 番目の箇所
review-changed = { $sentences }を変更しました。
review-all-places = すべて（{ $count }）
review-label-places = { $count } か所にラベルを付ける
review-clear-places = { $count } か所のラベルを外す
review-unlisted = ほかの { $count } か所は表示していません。一覧の上のチェックボックスで、まとめて選択・解除できます。
review-cut-short = 一度に扱えるのは先頭の { $count } か所までです。残りは操作を繰り返してください。
review-no-mentions = このレイヤーには、まだラベルが付いていません。
review-tick-phrases = 語句にチェックを入れると、前後の文脈を見ながらラベルを変更できます。
review-change-to = 変更先
review-label = ラベル
review-filter = 語句の絞り込み
review-without-suggestions = 提案を除く
review-phrases = 語句
review-more-phrases = 頻度の低い { $count } 件は表示していません。語句の一部を入力すると探せます。
review-choose-files = 作業者 { $number } のファイルを選ぶ
review-compare-advice = 同じテキストに対する 2 人のエクスポートまたはプロジェクトファイルを選んでください。Tagloom が読める形式なら何でも使えます。
review-nothing-shared = このレイヤーで 2 人とも確定した文がありません。確定済みの文は、作業者 1 が { $first }、作業者 2 が { $second } です。
review-span-f1 = スパン F1
review-kappa = コーエンのカッパ（トークン単位）
review-shared = 2 人とも確定した文
review-alone = 作業者 { $number } のみ
review-person = 作業者 { $number }
review-both = 一致
review-by-label = ラベル別
review-neither = どちらでもない
review-settled =
    { $count ->
        [0] すべて一致しています。
       *[other] { $count } 件中 { $settled } 件を裁定しました。
    }
review-settle-keys = 1 か 2 でその作業者の案を採用し、0 でどちらも採用しません。未裁定の箇所がある文は、未確定のままフラグ付きで統合されます。
review-merge = 新しいプロジェクトに統合
review-merged = 統合した作業
review-unsettled = 2 人の作業が一致していません。
review-merge-done = 統合した結果を、新しいプロジェクトとして開きました。
review-second-look = 見直したい箇所
review-odd-phrase = 「{ $text }」は{ $all }か所中{ $count }か所で{ $usual }ですが、{ $odd }の箇所があります。
review-unlabelled = ラベルなし
review-show = 表示
review-is-right = このままでよい
