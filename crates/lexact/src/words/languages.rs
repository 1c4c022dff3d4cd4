//! The presets of [`Letters::language`](super::Letters::language). Each is only tiles and rules that a user could give.

use super::Tiles;

pub(super) struct Language {
    pub code: &'static str,
    pub name: &'static str,
    pub tiles: Tiles,
    pub rules: &'static str,
}

const fn language(code: &'static str, name: &'static str, rules: &'static str) -> Language {
    Language { code, name, tiles: Tiles::Letters, rules }
}

/// The letters that are scored or folded as others with no rule of the user's. The preset `none` keeps them apart,
/// as lexact 0.1.0 did.
pub(super) const MERGED_BY_DEFAULT: &str = "ך ם ן ף ץ ł ø đ ħ ŧ";

pub(super) const LANGUAGES: &[Language] = &[
    language("ca", "Catalan", "ç à=a é=è=e í=ï=i ó=ò=o ú=ü=u l·l=ll"),
    language("cs", "Czech", "á č ď é ě í ň ó ř š ť ú ů ý ž"),
    language(
        "cy",
        "Welsh",
        "ch dd ff ng ll ph rh th â=á=à=ä=a ê=é=è=ë=e î=í=ì=ï=i ô=ó=ò=ö=o û=ú=ù=ü=u ŵ=ẃ=ẁ=ẅ=w ŷ=ý=ỳ=ÿ=y",
    ),
    language("da", "Danish", "æ ø å é=e"),
    language("de", "German", "ä ö ü ß é=e"),
    language("el", "Greek", "ά=α έ=ε ή=η ί=ϊ=ΐ=ι ό=ο ύ=ϋ=ΰ=υ ώ=ω"),
    language("en", "English", ""),
    language("es", "Spanish", "ñ á=a é=e í=i ó=o ú=ü=u"),
    language("fi", "Finnish", "å ä ö"),
    language("fr", "French", "à=â=ä=a ç=c é=è=ê=ë=e î=ï=i ô=ö=o ù=û=ü=u ÿ=y œ=oe æ=ae"),
    language("he", "Hebrew", ""),
    language("hi", "Hindi", ""),
    language("hr", "Croatian", "č ć dž đ lj nj š ž"),
    language("hu", "Hungarian", "cs dz dzs gy ly ny sz ty zs á é í ó ö ő ú ü ű"),
    language("it", "Italian", "à=a é=è=e ì=í=i ò=ó=o ù=ú=u"),
    Language { tiles: Tiles::Jamo, ..language("ko", "Korean", "") },
    language("nl", "Dutch", "ij ĳ=ij á=à=ä=a é=è=ê=ë=e í=ï=i ó=ö=o ú=ü=u"),
    language("no", "Norwegian", "æ ø å é=è=ê=e ó=ò=ô=o"),
    language("pl", "Polish", "ą ć ę ł ń ó ś ź ż"),
    language("pt", "Portuguese", "á=à=â=ã=a ç=c é=ê=e í=i ó=ô=õ=o ú=ü=u"),
    language("ru", "Russian", "й ё=е"),
    language("sv", "Swedish", "å ä ö é=e"),
    language("tr", "Turkish", "ç ğ ı ö ş ü â=a î=i û=u"),
    language("uk", "Ukrainian", "й ї"),
    language("none", "None", MERGED_BY_DEFAULT),
];
