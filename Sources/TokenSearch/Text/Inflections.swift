/// How the words of one language change their endings. A form that no record has finds nothing, so these may guess.
struct Inflections: Sendable {
    /// A stem keeps at least this many letters.
    private static let shortestStem = 3

    /// For English, what may follow a stem. For the others, the endings of nouns and adjectives.
    private static let endings: [String: String] = [
        "en":
            "e s es ed ing ings ly ely edly ingly y ys ies ied ying ily ie ness eness iness ful eful iful fully efully ifully fulness efulness",
        "de": "e en em er ern es n s est sten ste ster stes esten ere eren erer eres in innen nen se sen ses",
        "fr":
            "s e es x al aux ale ales ail eux euse euses if ifs ive ives er ers ere eres le les ne nes te tes eur eurs rice rices",
        "es": "s es o os a as e z ces isimo isima isimos isimas",
        "it": "o a e i io ia ie co chi ca che ci go ghi ga ghe gi issimo issima issimi issime",
        "pt": "s es o os a as e ao oes aes aos m ns l is",
        "nl": "s e en n er ere ers st ste f ven ve zen ze je jes tje tjes heid heden",
        "pl":
            "a e i o u y ie em om ow ach ami owi owie ia iu iem iach iami iom ego emu ej ym ych ymi im ich imi iego iemu iej",
        "ru":
            "а я о е и ы у ю ь й ой ей ом ем ам ям ах ях ов ев ью ами ями ый ий ая яя ое ее ые ие ого его ому ему ым им ую юю ых их ыми ими ия ию ии ией ием иям иях иями",
        "tr":
            "i u a e in un da de ta te dan den tan ten si su yi yu ya ye nin nun im um la le yla yle ini unu ina ine una inda inde unda indan inden lar ler lari leri lara lere larin lerin larda lerde lardan lerden larini lerini larina lerine larinda lerinde k gi gu ge ga",
        "ar": "ة ه ات ان ون ين ي ية يه ها هم نا ته تها",
        "ko": "들",
    ]
    /// Porter2 takes these off too, but only from long stems.
    private static let englishDerivations = """
        al ally als ality alities alize alized alism ance ances anced ancy ence ences enced ency encies er ers ered ering \
        ic ics ical ically icate icated ication ications icity able ably ability abilities ible ibly ibility ility ilities \
        ant ants antly ement ements ment ments ent ents ently ism isms ate ates ated ating ately ation ations ational \
        ator ators ative atives atively ity ities ous ously ousness ive ives ively iveness ivity ivities ize izes ized \
        izing izer izers ization izations ion ions ional ionally ioned ioning
        """
    /// Plurals that no stemmer finds, each after its singular.
    private static let englishPlurals =
        "f ves fe ves man men child children person people foot feet tooth teeth mouse mice sis ses"

    static var languages: some Collection<String> { endings.keys }

    private let isEnglish: Bool
    /// The longest first. The last is empty.
    private let endings: [[UInt8]]
    private let derivations: [[UInt8]]
    private let participles: [[UInt8]]
    private let plurals: [(from: [UInt8], to: [UInt8])]

    init(language: String) {
        func list(_ text: String) -> [[UInt8]] {
            text.split(separator: " ").map { TextNormalizer.fold(String($0)) }
        }
        isEnglish = language == "en"
        endings = list(Self.endings[language] ?? "").sorted { $0.count > $1.count } + [[]]
        derivations = isEnglish ? list(Self.englishDerivations) : []
        participles = isEnglish ? list("ed edly ing ings ingly") : []
        let pairs = isEnglish ? list(Self.englishPlurals) : []
        plurals = pairs.indices.map { (pairs[$0], pairs[$0 ^ 1]) }
    }

    func stem(_ word: [UInt8]) -> [UInt8] {
        guard !isEnglish else { return EnglishStemmer.stem(word) }
        let ending = endings.first { word.ends(with: $0) && Self.isLongEnough(word.dropLast($0.count)) }
        return word.dropLast(ending?.count ?? 0)
    }

    /// Whether every form of a word starts with it, so that looking for the word finds them all.
    func startsAllForms(_ word: [UInt8]) -> Bool {
        !Self.isLongEnough(word[...])
            || (stem(word) == word && !(isEnglish && word.last.map("eiy".utf8.contains) == true)
                && irregularForms(of: word).isEmpty)
    }

    /// The word, and the others with its stem.
    func forms(of word: [UInt8]) -> [[UInt8]] {
        guard Self.isLongEnough(word[...]) else { return [word] }
        let stem = stem(word)
        guard isEnglish else {
            return Set([stem, word].flatMap { base in endings.map { base + $0 } }).sorted {
                $0.lexicographicallyPrecedes($1)
            }
        }
        let suffixes = stem.count >= 4 ? endings + derivations : endings
        func forms(_ base: [UInt8], _ endings: [[UInt8]]) -> [[UInt8]] {
            EnglishStemmer.endings(among: endings, after: base, keeping: stem).map { base + $0 }
        }
        // Before an ending, a stem may lose its last letter or double it: "making", "controller", "stopped".
        let others =
            if stem.last.map("eiy".utf8.contains) == true || stem.ends(with: Array("bl".utf8)) {
                forms(stem.dropLast(), suffixes)
            } else {
                forms(stem + stem.suffix(1), stem.last == UInt8(ascii: "l") ? suffixes : participles)
            }
        var all = forms(stem, suffixes)
        for form in others + [word] where !all.contains(form) { all.append(form) }
        return all
    }

    /// The forms that have another stem, as "knives" has.
    func irregularForms(of word: [UInt8]) -> [[UInt8]] {
        plurals.compactMap { from, to in
            guard word.ends(with: from), word.count > from.count + 1 || from.count > 2 else { return nil }
            let form = Array(word.dropLast(from.count) + to)
            return form.count >= Self.shortestStem ? form : nil
        }
    }

    private static func isLongEnough(_ stem: ArraySlice<UInt8>) -> Bool {
        // A Korean syllable is several letters.
        stem.count { $0 & 0xC0 != 0x80 } >= shortestStem || stem.first.map { $0 >= 0xEA } == true
    }
}
