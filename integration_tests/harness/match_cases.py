"""Records that must match, and near misses that must not, among a crowd that gives their values a rarity."""

import random

FIELDS = ("first_name", "last_name", "birth_date", "street", "postcode", "city")

# A record is its FIELDS joined by |. Each inner list is one person.
SAME = {
    "case and accents": ["José|Müller-Łasko||4 Alder Rd|10001", "JOSE|muller lasko||4 alder road|10001"],
    "decomposed accents": ["Zoe\u0308|Brønte||5 Aspen Rd|10002", "ZOË|BRØNTE||5 Aspen Rd|10002"],
    "another script": ["Ольга|Соколова||Тверская 7|125009", "ОЛЬГА|СОКОЛОВА||тверская, 7|125009"],
    "nickname": ["Bill|Ashgrove||6 Birch St|10003", "William|Ashgrove||6 Birch Street|10003"],
    "initial": ["P.|Bellamy||7 Cedar Ave|10004", "Priya|Bellamy||7 Cedar Avenue|10004"],
    "middle name": ["Nora Jean|Calloway||8 Damson Ln|10005", "Nora|Calloway||8 Damson Lane|10005"],
    "swapped names": ["Dunmore|Felix||9 Elder Dr|10006", "Felix|Dunmore||9 Elder Drive|10006"],
    "typos": ["Gwendolyn|Eastwick||10 Fir Court|10007", "Gwendoyln|Eastwik||10 Fur Court|10007"],
    "title": ["Dr. Hugo|O'Farrell||11 Gorse Pl|10008-1234", "Hugo|OFarrell||11 Gorse Place|10008"],
    "flat": [
        "Imogen|Garside||Flat 4, 12 Hazel St",
        "Imogen|Garside||12 Hazel Street #4|10009",
        "Imogen|Garside||4/12 Hazel St|10009",
    ],
    "dates": [
        f"Jasper|Holloway|{date}"
        for date in (
            "1984-03-27",
            "19840327",
            "27/3/1984",
            "3/27/1984",
            "27th March 1984",
            "Mar 27, 1984",
            "1984-03-27T00:00:00Z",
        )
    ],
    "day and month swapped": ["Keira|Inglewood|04.11.1979", "Keira|Inglewood|1979-11-04"],
    "moved": [
        "Lionel|Jessop|1966-05-14|1 Ivy Rd|10010|Avon",
        "Lionel|Jessop|1966-05-14|80 Quay St|20020|Bray",
    ],
    "married": ["Maeve|Kirkby|1991-08-02|13 Juniper Rd|10011", "Maeve|Thorne|1991-08-02|13 Juniper Rd|10011"],
    "stand-in date": [
        "Otto|Lindqvist|1900-01-01|14 Larch Rd|10012",
        "Otto|Lindqvist|1972-09-19|14 Larch Rd|10012",
    ],
    "many copies": ["Petra|Mabbott|1968-10-12|15 Myrtle Rd|10013"] * 35,
    "copies in many spellings": [
        f"{'QUINCY' if n % 2 else 'Quincy'}|Nokes||16 Nettle {'Rd' if n % 3 else 'Road'}|10014"
        for n in range(70)
    ],
    **{
        f"the sound of {names[0]}": [f"{name}|{last}|1987-0{n + 1}-13|{n} {last} Rd" for name in names]
        for n, (last, *names) in enumerate(
            [
                ("Orpwood", "Lyndsey", "Lindsay"),
                ("Pargeter", "Ashleigh", "Ashley"),
                ("Quarles", "Kristopher", "Christofer"),
                ("Ridout", "Mohammed", "Mohamed"),
                ("Sleath", "Kaitlyn", "Caitlin"),
                ("Tapsell", "Zofia", "Sophia"),
            ]
        )
    },
    "credentials": [f"Nora|Quill{it}||17 Osier Rd|10015" for it in (", MD", "", " Ph.D.", ", RN, MBA")],
    "foreign titles": [f"{it}Ute|Rehbein||18 Poplar Rd|10016" for it in ("Frau Dr. ", "", "Mme ", "Dott. ")],
    "no spaces": ["小明|王||19 Quassia Rd|10017", "王小明|||19 Quassia Rd|10017"],
    "second surname": ["Lucía|García Ortega||20 Rue Rd|10018", "Lucia|Garcia||20 Rue Rd|10018"],
    "cyrillic and latin": ["Дмитрий|Волков|1977-04-18", "Dmitrii|Volkov|1977-04-18"],
    "greek and latin": ["Ελένη|Παππά|1978-05-19", "ELENI|PAPPA|1978-05-19"],
    "third": [f"Rufus|Stallard {it}||21 Sumac Rd|10019" for it in ("III", "3rd")],
    "second": [f"Saul|Tebbutt {it}||22 Tansy Rd|10020" for it in ("Jr.", "II", "Junior")],
    "stand-ins for no date": [
        f"Tilda|Umpleby|{it}|23 Upas Rd|10021"
        for it in ("1899-12-30", "1969-06-08", "0001-01-01", "1753-01-01")
    ],
    "two-digit years": [f"Ulric|Verrall|{it}" for it in ("3/14/58", "1958-03-14", "14-Mar-58", "14.03.58")],
    "part of a date": [f"Verity|Wadlow|{it}|24 Vetch Rd|10022" for it in ("1964", "1964-07-23", "07/1964")],
    "box": [f"Wilf|Yeadon||{it} 88|10023" for it in ("P.O. Box", "Post Office Box", "PO BOX #")],
    "route": [f"Xan|Zealley||{it} 2 Box 9|10024" for it in ("RR", "Rural Route", "R.R.")],
    "unit": [f"Yola|Ackroyd||25 Woad St {it} 3B|10025" for it in ("Apt.", "Unit", "#")],
    "zip code": [f"Zack|Brayshaw|||{it}" for it in ("02134", "2134", "021341234", "02134-1234")],
}
APART = {
    "an estimated birthday": ["Amina|Warsame|1980-01-01|||Columbus", "Amina|Warsame|1980-01-01|||Seattle"],
    "a birthday that is too common": [
        *(f"Hodan|Egal|1975-07-01|||{city}" for city in ("Fargo", "Tucson")),
        *(
            f"{last[::-1]}|{last}|1975-07-01"
            for last in ["Abdi", "Bile", "Cawil", "Daud", "Farah", "Guled", "Hersi", "Jama", "Kahin"]
        ),
    ],
    "a first name and a date": ["Thaddeus||1971-05-09"] * 2,
    "a first name, a date and two surnames": ["Xenia|Yelland|1961-02-19", "Xenia|Zouch|1961-02-19"],
    "a stand-in address": ["Kevin|Brogan||NFA||Leeds", "Kevin|Brogan||NFA||Bristol"],
    "a stand-in address alone": ["Liam|Corless||No fixed abode", "Liam|Corless||no fixed abode."],
    "a shelter": [
        *(f"Moss|Denyer||1 Mission Way||{city}" for city in ("Hull", "Bath")),
        *(f"{last[::-1]}|{last}||1 Mission Way" for last in ["Ames", "Fry", "Goss", "Hobb", "Ince", "Judd"]),
    ],
    "one street in two cities": ["Dana|Whitlow||10 Main St||Dayton", "Dana|Whitlow||10 Main St||Tacoma"],
    "family first": ["Wei Ming|Lim||13 Zelkova Rd|10117", "Wei Ling|Lim||13 Zelkova Rd|10117"],
    "his and hers": ["A|Kowalski||14 Abele Rd|10118", "A|Kowalska||14 Abele Rd|10118"],
    "his and hers in cyrillic": ["Саша|Иванов||15 Balsa Rd|10119", "Саша|Иванова||15 Balsa Rd|10119"],
    **{
        f"twins like {names[0]}": [f"{name}|{last}|2001-0{n + 1}-14|{n} {last} Rd|1030{n}" for name in names]
        for n, (last, *names) in enumerate(
            [
                ("Okoro", "Jayden", "Jaylen"),
                ("Pybus", "Tim", "Tom"),
                ("Quested", "Ella", "Emma"),
                ("Rainbird", "Hassan", "Hussein"),
                ("Sprake", "Taiwo", "Kehinde"),
                ("Tidmarsh", "Keyshawn", "Deyshawn"),
            ]
        )
    },
    "two-digit years of two people": [f"Owen|Tarrow|{it}|16 Cork Rd|10120" for it in ("3/14/58", "8/2/87")],
    "years alone": [f"Piet|Uffelen|{it}|17 Date Rd|10121" for it in ("1950", "1981")],
    "boxes": [f"Lee|Marden||PO Box {it}|10122" for it in (1207, 1267)],
    "house numbers": [f"Max|Norgate||{it} Ebony Rd|10123" for it in (1418, 1481)],
    "numbers that run together": [f"Ned|Ovenden||{it}|10124" for it in ("12 34th St", "123 4th St")],
    "spouses": ["Nadia|Marlowe||1 Maple Rd|10101", "Oscar|Marlowe||1 Maple Rd|10101"],
    "spouses with like names": ["Mario|Nesbit||2 Nutmeg Rd|10102", "Maria|Nesbit||2 Nutmeg Rd|10102"],
    "spouses with a longer name": ["Daniel|Oakden||3 Olive Rd|10103", "Danielle|Oakden||3 Olive Rd|10103"],
    "spouses with one initial": ["Mr J|Pemberton||4 Pine Rd|10104", "Mrs J|Pemberton||4 Pine Rd|10104"],
    "twins": ["Ruth|Quill|1990-02-17|5 Quince Rd|10105", "Edith|Quill|1990-02-17|5 Quince Rd|10105"],
    "twins that rhyme": ["Kayla|Rudd|1995-06-21|6 Rowan Rd|10106", "Layla|Rudd|1995-06-21|6 Rowan Rd|10106"],
    "twins with middle names": [
        "Mary Ann|Sayer|1993-07-22|7 Sloe Rd|10107",
        "Mary Beth|Sayer|1993-07-22|7 Sloe Rd|10107",
    ],
    "twins with no address": ["Ivan|Stroud|1988-12-13", "Boris|Stroud|1988-12-13"],
    "parent and child": [
        "Silas|Tarrant|1951-04-23|8 Teak Rd|10108",
        "Silas|Tarrant|1983-10-09|8 Teak Rd|10108",
    ],
    "parent and child with one birthday": [
        "Titus|Upton|1955-03-14|9 Ulmus Rd|10109",
        "Titus|Upton|1985-03-14|9 Ulmus Rd|10109",
    ],
    "junior": ["Victor|Vane Jr.||10 Vine Rd|10110", "Victor|Vane||10 Vine Rd|10110"],
    "flatmates": ["Wanda|Whitlock||11 Willow Rd|10111", "Xavier|Yardley||11 Willow Rd|10111"],
    "flatmates with one first name": ["Yusuf|Zeller||12 Yew Rd|10112", "Yusuf|Abbott||12 Yew Rd|10112"],
    "namesakes in a city": ["John|Smith||||Springfield", "John|Smith||||Springfield"],
    "namesakes in a postcode": ["James|Brown||3 Mill Rd|10113|Derry", "James|Brown||71 Park Ave|10113|Derry"],
    "namesakes in two High Streets": ["Ann|Lee||1 High St|10114|Ely", "Ann|Lee||1 High St|30927|Rye"],
    "a few test users": ["Test|User|1980-05-05|1 Shop Rd|10115"] * 3,
    "many guests": ["Guest|||2 Shop Rd|10116"] * 120,
    "a stand-in that no list has": [f"Laufkunde|Filiale||{n % 20} Markt|4{n % 20:04}" for n in range(120)],
    "chain by an initial": [
        "Jonas|Birtle||1 Chain Rd|10201",
        "J|Birtle||1 Chain Rd|10201",
        "Judith|Birtle||1 Chain Rd|10201",
    ],
    "chain by a nickname": [
        "Alexander|Cobb||2 Link Rd|10202",
        "Alex|Cobb||2 Link Rd|10202",
        "Alexandra|Cobb||2 Link Rd|10202",
    ],
    "chain by a missing date": [
        "Ezra|Dray|1950-01-20|3 Loop Rd|10203",
        "Ezra|Dray||3 Loop Rd|10203",
        "Ezra|Dray|1981-11-06|3 Loop Rd|10203",
    ],
    "chain of typos": [
        f"Fenella|Ewart|{date}" for date in ("1961-01-11", "1962-01-11", "1962-02-11", "1962-02-12")
    ],
}


def record(text):
    return {field: value or None for field, value in zip(FIELDS, text.split("|"), strict=False)}


def crowd(count, seed=0):
    """Records of different people."""
    draw = random.Random(seed)

    def word():
        return "".join(draw.choice("bdfgklmnprstv") + draw.choice("aeiou") for _ in range(4))

    return [
        record(
            f"{word()}|{word()}|{draw.randint(1940, 2005)}-{draw.randint(1, 12)}-{draw.randint(1, 28)}"
            f"|{draw.randint(1, 99)} {word()} St|{draw.randint(50000, 99999)}|{word()}"
        )
        for _ in range(count)
    ]
