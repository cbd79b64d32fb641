/// The signs, abbreviations and ISO 4217 codes that stand beside an amount of money.
enum Currency {
    /// The length in bytes of the currency that `text` starts with, if any.
    static func prefixLength(in text: Bytes) -> Int? {
        guard !text[0].isDigit else { return nil }
        guard let length = (1...8).reversed().first(where: { names(text.part(to: $0), of: $0) }) else {
            return nil
        }
        // `EUR001` and `RM12` name things, where `EUR 1` and `RM12.50` are amounts.
        let touchesDigits = text[length - 1].isLetter && text[length].isDigit
        return touchesDigits && text.offset(ofAny: .point, .comma, .space, from: length) == text.count
            ? nil : length
    }

    /// The length in bytes of the currency that `text` ends with, if any.
    static func suffixLength(in text: Bytes) -> Int? {
        guard !text[text.count - 1].isDigit else { return nil }
        return (1...8).reversed().first { names(text.part(from: text.count - $0), of: $0) }
    }

    private static func names(_ text: Bytes, of length: Int) -> Bool {
        text.count == length && text[length - 1] != 0 && known.contains(text.word(at: 0))
    }

    /// Each has at most eight bytes, so that it is one machine word. Case counts: `Ft` is money and `ft` is not.
    ///
    /// Codes that are everyday words or names, such as `ALL`, `CUP` and `TOP`, are left out.
    private static let known = Set(
        """
        $ € £ ¥ ₹ ₽ ₩ ₺ ₪ ₫ ฿ ₴ ₦ ₱ ₸ ₾ ₵ ₡ ₲ ৳ ￥ 円 元 원 đ
        US$ A$ AU$ C$ CA$ HK$ MX$ NT$ NZ$ R$ S$ CN¥ JP¥ E£ S/
        kr kr. Kr Kr. zł Kč Ft lei Lei kn лв лв. руб руб. р. грн грн. дин Fr. Rs Rs. Rp Rp. RM TL KSh Euro euro
        AED ARS AUD BAM BDT BGN BHD BRL BYN CAD CHF CLP CNY COP CRC CZK DKK DOP DZD EGP EUR GBP GEL GHS GTQ HKD
        HRK HUF IDR ILS INR IQD IRR ISK JOD JPY KES KRW KWD KZT LKR MAD MDL MKD MXN MYR NGN NOK NPR NZD OMR PEN
        PHP PKR PLN QAR RMB RON RSD RUB SAR SEK SGD THB TND TRY TWD TZS UAH UGX USD UYU UZS VND XAF XOF ZAR
        """.split(whereSeparator: \.isWhitespace).map { String($0).withBytes { $0.word(at: 0) } })
}
