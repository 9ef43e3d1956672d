"""Names and places, most common first."""

from random import Random

# A name's short forms follow it.
_MEN = """
    James/Jim/Jamie Michael/Mike John/Jack David/Dave Robert/Rob/Bob William/Will/Bill Daniel/Dan Thomas/Tom
    Christopher/Chris Matthew/Matt Joseph/Joe Andrew/Andy Richard/Rick Mark Paul Anthony/Tony Steven/Steve
    Joshua/Josh Charles/Charlie Ryan Kevin Brian Jason Benjamin/Ben Nicholas/Nick Jonathan/Jon Eric Adam
    Samuel/Sam Alexander/Alex Timothy/Tim José Peter/Pete Edward/Ed/Ted Jacob/Jake Scott Patrick/Pat George
    Justin Jeffrey/Jeff Gregory/Greg Kenneth/Ken Stephen/Steve Luis Carlos Juan Nathan/Nate Aaron Tyler Kyle
    Sean Mohammed Henry Oliver/Ollie Luke Ian Simon Liam Noah Ethan Gary Frank Raymond/Ray Dennis Douglas/Doug
    Zachary/Zach Philip/Phil Martin Victor Wei Ali Omar Raj Arjun Andrés Miguel Diego Ahmed Marcus Darnell
    Hiroshi Minh Piotr Tomasz François Søren Jürgen Kwame Emeka Ivan Dmitri Mehmet Giovanni Callum Rhys Declan
    Owen Hugo Felix Oscar Leon Craig Neil Colin Graham Stuart
"""
_WOMEN = """
    Sarah Jennifer/Jen/Jenny Mary Elizabeth/Liz/Beth Jessica/Jess Emily Laura Emma Lisa Michelle Amanda/Mandy
    Karen Susan/Sue Rebecca/Becky Katherine/Kate/Kathy Maria Rachel Amy Ashley Stephanie/Steph Nicole Hannah
    Lauren Anna Patricia/Pat/Trish Linda Melissa/Mel Samantha/Sam Megan/Meg Margaret/Maggie/Peggy Kimberly/Kim
    Angela/Angie Christine/Chris Victoria/Vicky Heather Julie Deborah/Debbie Barbara/Barb Catherine/Cathy
    Olivia/Liv Sophie Helen Claire Charlotte Alexandra/Alex Danielle/Dani Natalie/Nat Kelly Sandra/Sandy Nancy
    Carol Donna Sharon Grace Julia Abigail/Abby Chloé Zoë Lucy Jane Joan Joanne/Jo Jacqueline/Jackie
    Cynthia/Cindy Pamela/Pam Diane Ruth Alice Sofía Isabel Carmen Ana Lucía Priya Aisha Fatima Mei Yuki Linh
    Keisha Renée Siobhan Niamh Agnieszka Olga Ingrid Selin Amara Ngozi Giulia Francesca Leah Erin Holly Molly
    Paige Naomi Fiona Gemma Wendy Tracy Dawn Paula Andrea Monica
"""
MEN = [entry.split("/") for entry in _MEN.split()]
WOMEN = [entry.split("/") for entry in _WOMEN.split()]

_SURNAMES = """
    Smith Johnson Williams Brown Jones García Miller Davis Wilson Taylor Rodríguez Martinez Anderson Thomas
    Moore Lee Martin Jackson Thompson White Hernandez López Harris Clark Lewis Robinson Walker Young Allen
    King Wright Scott Nguyen Hill Green Adams Nelson Baker Hall Campbell Mitchell Carter Roberts Evans Patel
    Phillips Turner Parker Edwards Collins Stewart Morris Murphy Cook Rogers Morgan Cooper Peterson Bailey
    Reed Kelly Howard Kim Cox Ward Richardson Watson Brooks Wood James Bennett Gray Hughes Price Sanders Myers
    Long Ross Foster Chen Wang Li Singh Khan Ali Shah González Pérez Sánchez Ramirez Torres Flores Rivera
    Gómez Díaz Cruz O'Brien O'Connor O'Neill McDonald McCarthy MacLeod Sullivan Ryan Walsh Davies Powell
    Jenkins Perry Russell Fisher Graham Wallace Müller Schmidt Schneider Kowalski Nowak Rossi Russo Cohen Levy
    Tran Park Tanaka Sato Okafor Mensah Yilmaz Ivanov Silva
"""
_STEMS = """
    Ash Black Brad Brook Burn Cald Carl Chad Clay Cran Dal Dun East Elling Fair Farn Fen Gold Green Had Hal
    Har Hart Haw Hazel Hol Hunt Kings Kirk Lang Lind Lock Mar Mid Mill Moor New Nor Oak Pem Pen Rad Ram Red
    Rid Rose Roth Rush Sand Shel Stan Stock Sut Thorn Under Wake Wal War West Whit Wick Win Wood York
"""
_ENDINGS = """
    ley ton ford field wood well worth by man son er berg stein ham more bridge croft shaw combe stone dale
    wick hurst land ridge side brook low mont cott ing ett ins ski ner quist
"""
_PLACE_NAMES = [stem + ending for ending in _ENDINGS.split() for stem in _STEMS.split()]
Random(0).shuffle(_PLACE_NAMES)
SURNAMES = _SURNAMES.split() + _PLACE_NAMES

_STREETS = "Main High Park Church Oak Maple Station Mill Cedar Elm Lake Hill Victoria King Queen Spring"
STREETS = _STREETS.split() + _PLACE_NAMES[::-3]
STREET_KINDS = {"Street": "St", "Road": "Rd", "Avenue": "Ave", "Drive": "Dr", "Lane": "Ln", "Court": "Ct"}

# Each city has the start of its postcodes and its dialling code.
_CITIES = {
    "US": """
        New York/100/212, Los Angeles/900/213, Chicago/606/312, Houston/770/713, Phoenix/850/602,
        Philadelphia/191/215, San Diego/921/619, Dallas/752/214, Austin/787/512, Seattle/981/206,
        Denver/802/303, Boston/021/617, Washington/200/202, Nashville/372/615, Portland/972/503,
        Atlanta/303/404, Miami/331/305, Minneapolis/554/612, St. Louis/631/314, Pittsburgh/152/412,
        Omaha/681/402, Boise/837/208, Newark/071/973
    """,
    "GB": """
        London/SE/207, Birmingham/B/121, Manchester/M/161, Leeds/LS/113, Glasgow/G/141, Liverpool/L/151,
        Bristol/BS/117, Sheffield/S/114, Edinburgh/EH/131, Leicester/LE/116, Nottingham/NG/115,
        Cardiff/CF/292, Newcastle upon Tyne/NE/191, Reading/RG/118, Southampton/SO/238, Belfast/BT/289
    """,
}
CITIES = {country: [city.strip().split("/") for city in text.split(",")] for country, text in _CITIES.items()}

# Each provider with its weight.
_EVERYWHERE = {"gmail.com": 48, "hotmail.com": 9, "outlook.com": 6, "icloud.com": 8, "proton.me": 1}
PROVIDERS = {
    "US": _EVERYWHERE | {"yahoo.com": 16, "aol.com": 5, "comcast.net": 4, "att.net": 3},
    "GB": _EVERYWHERE | {"hotmail.co.uk": 12, "yahoo.co.uk": 8, "btinternet.com": 6, "sky.com": 2},
}
_HANDLES = "blue sunny happy little wild lucky star moon cat fox bear tiger pixel coffee river surf daisy"
HANDLES = _HANDLES.split()
ROLE_MAILBOXES = ("info", "office", "accounts", "purchasing")

JUNK_EMAILS = (
    "noemail@noemail.com",
    "none@none.com",
    "na@na.com",
    "no@email.com",
    "test@test.com",
    "n/a",
    "no@no.com",
    "declined@brand-a.test",
    "a@a.com",
)
JUNK_PHONES = ("0000000000", "999-999-9999", "1234567890", "(111) 111-1111", "555-555-5555", "n/a", "0")
JUNK_NAMES = (("Guest", "Customer"), ("Test", "User"), ("Walk", "In"), (".", "."))
JUNK_USER_IDS = ("undefined", "null", "0", "anonymous")
TRACKER_BUG_USER_ID = "not_known_yet"
