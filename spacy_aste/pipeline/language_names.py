"""The English name of each language that the identifier knows."""

_NAMES = """
ace Acehnese, af Afrikaans, am Amharic, an Aragonese, ar Arabic, as Assamese, az Azerbaijani,
ba Bashkir, bcl Bikol, be Belarusian, bg Bulgarian, bn Bengali, br Breton, bs Bosnian, ca Catalan,
crh Crimean Tatar, cs Czech, cy Welsh, da Danish, de German, dz Dzongkha, el Greek, en English,
eo Esperanto, es Spanish, et Estonian, eu Basque, ext Extremaduran, fa Persian, fi Finnish,
fo Faroese, fr French, fuv Fulfulde, fy Frisian, ga Irish, gcf Guadeloupean Creole,
gcr Guianese Creole, gd Scottish Gaelic, gl Galician, gom Konkani, gu Gujarati, gug Guarani,
guw Gun, ha Hausa, he Hebrew, hi Hindi, hr Croatian, ht Haitian Creole, hu Hungarian, hy Armenian,
id Indonesian, ig Igbo, is Icelandic, it Italian, ja Japanese, jv Javanese, ka Georgian, kab Kabyle,
kik Kikuyu, kk Kazakh, km Khmer, kn Kannada, ko Korean, ku Kurdish, ky Kyrgyz, la Latin,
lb Luxembourgish, lg Ganda, lij Ligurian, ln Lingala, lo Lao, lt Lithuanian, ltg Latgalian,
lv Latvian, mg Malagasy, mk Macedonian, ml Malayalam, mn Mongolian, mr Marathi, ms Malay,
mt Maltese, my Burmese, ne Nepali, nl Dutch, no Norwegian, nso Northern Sotho, oc Occitan, om Oromo,
or Odia, pa Punjabi, pl Polish, ps Pashto, pt Portuguese, qu Quechua, ro Romanian, ru Russian,
rw Kinyarwanda, sa Sanskrit, sdh Southern Kurdish, se Northern Sami, si Sinhala, sk Slovak,
sl Slovene, sn Shona, so Somali, sq Albanian, sr Serbian, st Sotho, sv Swedish, sw Swahili,
ta Tamil, te Telugu, tg Tajik, th Thai, tk Turkmen, tl Tagalog, tr Turkish, tt Tatar, ug Uyghur,
uk Ukrainian, ur Urdu, uz Uzbek, vec Venetian, vi Vietnamese, vo Volapük, wa Walloon, xh Xhosa,
yo Yoruba, zh Chinese, zu Zulu
"""
LANGUAGE_NAMES = dict(entry.split(maxsplit=1) for entry in map(str.strip, _NAMES.split(",")))
