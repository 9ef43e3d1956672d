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
}
APART = {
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
