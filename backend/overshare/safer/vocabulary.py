"""Patterns for the things that have a vaguer name. All match without regard to case, except NAME."""


def _any_of(words: str) -> str:
    """Alternatives divided by white space; an underscore is a space within one."""
    return f"(?:{'|'.join(words.split()).replace('_', ' ')})"


WEEKDAY = r"(?:mon|tues|wednes|thurs|fri|satur|sun)day"
_MONTH = _any_of(
    "jan(?:uary)? feb(?:ruary)? march april may june july aug(?:ust)? sept?(?:ember)? oct(?:ober)? nov(?:ember)? "
    "dec(?:ember)?"
)
_DAY = r"\d\d?(?:st|nd|rd|th)"
_CLOCK = r"\d\d?(?:[:.]\d\d)? ?[ap]m|\d\d?:\d\d"
_ONE_DATE = (
    rf"(?:(?:{WEEKDAY},? )?(?:(?:the )?{_DAY}(?: (?:of )?{_MONTH})?|\d\d? {_MONTH}|{_MONTH} (?:{_DAY}|\d\d?))"
    rf"|(?:(?:this|next) )?{WEEKDAY}|tomorrow|tonight|(?:this|next) (?:week(?:end)?|month))"
    rf"(?: (?:morning|afternoon|evening|night))?(?: (?:at )?(?:{_CLOCK})| at \d\d?)?"
)
DATE = rf"{_ONE_DATE}(?![\w'’])"
SPAN = r"(?:\d{1,4}|an?|one|two|three|four|five|six|ten) (?:days?|weeks?|months?|years?)"
_UNTIL = rf"(?:until|till?|thru|through) (?:{DATE}|{_MONTH}|{_CLOCK})"
PERIOD = (
    rf"(?:from )?(?:{DATE}|\d\d?(?= ?\S+ ?\d\d? {_MONTH}))(?: ?[-–] ?| to | until | till? )(?:{DATE}|\d\d?)"
    rf"|{_UNTIL}|for (?:the next )?(?:{SPAN}|a fortnight)"
    rf"|(?:for )?all (?:of )?(?:{_MONTH}|(?:next )?(?:week(?:end)?|month|summer))"
)
TIME = rf"(?:at|from|around) (?:{_CLOCK})(?:(?: to | ?- ?)(?:{_CLOCK}|\d\d?))?"

_CAPITALISED = r"(?-i:(?!I\b)[A-ZÀ-Þ][\w'’&-]*)"
NAME = rf"(?!{WEEKDAY}|{_MONTH}\b){_CAPITALISED}(?: (?:(?:of|de|la|&) )?(?!{WEEKDAY}){_CAPITALISED}){{0,3}}"

_ROAD = _any_of(
    "street st road rd avenue ave lane ln drive dr court ct close crescent terrace way place pl boulevard blvd row "
    "gardens grove rise walk square parade circle mews hill path trail"
)
_UNIT = r"(?:apt|apartment|flat|unit|suite|#)\.? ?\w{1,4}"
_POSTCODE = r"[a-z]{1,2}\d\w? \d[a-z]{2}|\d{5}"
ADDRESS = (
    rf"(?:{_UNIT},? )?(?:\d{{1,5}}[a-z]? (?:{NAME}(?: {_ROAD}\b)?|(?:\w+ ){{1,2}}{_ROAD}\b)"
    rf"|(?:{_CAPITALISED} ){{1,2}}{_ROAD}\b)(?:,? {_UNIT})?(?:,? (?:{_POSTCODE}))?"
)

_NUMBER = r"\d(?:[\d,.]{0,12}\d)?"
AMOUNT = (
    rf"(?:(?:about|around|only|just|over|like) )?(?:(?:[a-z]{{0,2}}[$£€¥₹₦]|usd|eur|gbp|aud|cad|pln|ksh|rs\.?|rp)"
    rf" ?{_NUMBER}(?:k|m| million| grand)?"
    rf"|{_NUMBER}(?:k| ?(?:€|grand|dollars|bucks|euros?|pounds|quid|lpa|lakhs?))|\d{{1,3}},\d{{3}})"
    r"(?:(?: an? | per | ?/ ?)(?:hour|hr|day|week|month|mo|year|yr)|ph|pa|pcm| monthly)?"
    r"(?: (?:after tax|before tax|net|gross|base))?"
)

_DOSE = r"\d+(?:\.\d+)? ?(?:mg|mcg|ml)"
_MEDICINE = _any_of(
    r"""\w+(?:pram|oxetine|traline|faxine|azepam|zolam|apine|idone|prazole|triptyline|trigine|statin|formin|pril)
    \w+(?:sartan|olol|cillin|mycin|umab|imab|glutide|pentin|gabalin|codone|phenidate|fetamine|avir|isone|thyroxine)
    prozac zoloft lexapro wellbutrin bupropion effexor cymbalta paxil celexa buspar trazodone xanax valium klonopin
    ativan lithium lamictal seroquel abilify adderall ritalin vyvanse elvanse concerta ambien ozempic wegovy mounjaro
    insulin methotrexate humira accutane tramadol codeine methadone buprenorphine
    suboxone naltrexone biktarvy truvada prep
    testosterone o?estrogen estradiol hrt tamoxifen warfarin viagra ssris? anti-?depressants? anti-?psychotics?
    mood_stabili[sz]ers? benzos (?:hiv|adhd|anxiety|psych|bipolar)_med(?:s|ication)"""
)
MEDICINE = rf"(?:{_DOSE} (?:of )?)?{_MEDICINE}(?: {_DOSE})?"
TREATMENT = _any_of("chemo(?:therapy)? radiotherapy radiation dialysis ivf rehab detox ect emdr dbt cbt therapy")
OPERATION = _any_of(r"\w+(?:ectomy|plasty|oscopy) abortion biopsy transplant (?:top|bottom|heart|brain)_surgery")
SPECIALIST = _any_of(r"psychiatrist psych therapist counsell?or (?:onc|neur|cardi|gyna?ec|ur|psych|endocrin)ologist")
WARD = _any_of("psych(?:iatric)?_(?:ward|unit|hospital) mental_hospital (?:methadone|fertility|abortion|sti)_clinic")
CONDITION = r"(?:(?:severe|chronic|clinical|major|postpartum|postnatal|social|stage \w+|type \w+) )?" + _any_of(
    r"""(?:(?:breast|lung|bowel|prostate|skin|ovarian|cervical|brain|colon)_)?cancer depression anxiety(?:_disorder)?
        bipolar(?:_(?:disorder|[12]|ii?))? schizo\w+(?:_disorder)? psychosis c?ptsd ocd bpd adhd autism anorexia bulimia
        (?:an_)?(?:binge_)?eating_disorder panic_(?:attacks|disorder) hiv herpes chlamydia hpv hep(?:atitis)?_[bc]
        diabetes epilepsy lupus ms crohn['’]?s parkinson['’]?s alzheimer['’]?s dementia leuka?emia lymphoma pcos
        (?:heart|kidney|liver)_(?:failure|disease) long_covid \w{3,}(?:itis|osis|algia|phobia)"""
)
DRUG = _any_of("weed coke cocaine molly mdma ecstasy ket ketamine acid lsd shrooms meth heroin fent(?:anyl)? xans")
RELATIVE = _any_of(
    "son daughter kid boy girl baby toddler niece nephew grandson granddaughter sister brother mom mum mother dad "
    "father wife husband partner boyfriend girlfriend ex friend cousin aunt uncle neighbou?r roommate coworker boss"
)
PHRASE_END = (
    r"(?= ?$|[!?\n]|[.,](?!\d)| [^\w\s]| (?:and|but|so|now|with|as|for|in|on|at|since|this|last|today|if|btw|lol)\b)"
)
