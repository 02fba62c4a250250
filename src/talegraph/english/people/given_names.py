"""Given names: the gender that they usually carry, and their familiar forms."""

import re
from functools import cache

# Each entry is a name, then its familiar forms.
_WOMEN = """
abigail/abby ada adela adelaide/addie adele adeline/addie agatha/aggie agnes/aggie agneta alexandra/sasha
alice/allie alison althea amabel amanda/mandy amelia/milly/emmy amy angela angelica ann/annie/nan/nancy
anna/annie/annette annabel anne/annie/nan/nancy antonia/toni arabella/bella audrey augusta/gussie aurora
barbara/babs beatrice/bea/trixie beatrix belinda bernadette bertha beryl bethany blanche brenda
bridget/biddy camilla carmen carolina caroline/carrie/caro/carol cassandra
catherine/kitty/kate/katie/cathy/katya cecilia/celia/cissy cecily/cissy celeste charity charlotte/lottie
chloe christina/chrissie/tina christine claire clara clarissa/clary clementine colette constance/connie cora
cordelia cornelia cynthia daisy daphne deborah/debby delia denise diana/di dinah dolores/lola dora dorcas
doris dorothea/dolly/dodo/dora dorothy/dolly/dot edith/edie edna edwina effie eileen elaine
eleanor/nell/nelly/nellie/nora/ellie eleanora elinor/nell/nelly elise
elizabeth/lizzy/lizzie/liz/eliza/beth/betty/betsy/bess/bessie/bessy/libby/elsie/liza/lise
ellen/nell/nelly/nellie eloise elsa emily/emmy emma/emmy enid estella estelle esther/hetty/essie ethel
eudora eugenia eunice eva evelyn/evie fatima felicity fiona flora florence/flo/flossie frances/fanny/fran
freda genevieve georgiana/georgie geraldine gertrude/gertie/trudy gillian gladys gloria grace/gracie greta
gretchen gwendolen/gwen hannah harriet/hattie/hatty hazel heather helen/nell/nelly/nellie helena/lena helene
henrietta/hetty/etta hepzibah hermione hester/hetty hilda honoria hortense ida imogen ingrid irene iris
isabel/bella/belle/izzy isabella/bella/belle/izzy jacqueline jane/janey/jenny/janie janet/jenny jeanne
jemima jennifer/jenny/jen jessica/jess/jessie joan joanna/jo josepha josephine/jo/josie joyce judith/judy
julia juliana julie juliet karen katharine/kitty/kate/katie/kathy katherine/kitty/kate/katie/kathy
kathleen/kate/kathy keziah laura lavinia/vinnie leah lena leonora letitia/letty lettice lilian/lily lillian
linda lisa lorna louisa/lou louise/lou lucia lucille lucinda/lucy lucy lydia/liddy mabel madeleine
madeline/maddy marcia margaret/meg/maggie/madge/peggy/peg/margery/greta margot marguerite maria marian
marianne marie marina marjorie martha/patty/matty mary/molly/polly/mamie matilda/tilly/mattie/maud maureen
maya melanie melissa mercy mildred/milly millicent/milly mirabel miriam moira monica muriel myra nadia naomi
natalia/natasha natalie nina norah odile olga olive olivia/livy ophelia pamela/pam patricia/pat/patty/trish
paula pauline pearl penelope/penny philippa/pippa phoebe portia priscilla/prissy prudence/prue rachel
rebecca/becky regina rhoda rita roberta rosa rosalind/ros rosamond/rosy rosamund rose/rosie/rosy rosemary
rowena ruby ruth/ruthie samantha/sam sandra sarah/sally/sadie selina sharon sheila sibyl sonia
sophia/sophy/sophie/sonya stella susan/sue/susie/susy/sukey susanna/sue/susie sybil sylvia tabitha tamsin
tatiana teresa/tess/tessie thea theodora theresa/tess/tessie una ursula valerie vera verity veronica
victoria/vicky viola violet virginia/ginny vivien wendy wilhelmina/mina/minnie winifred/winnie yvonne zoe
"""
_MEN = """
aaron abel abner abraham/abe/bram adam adolphus adrian alan albert/bert/bertie/al
alexander/alex/alec/sandy/sasha alexis alfred/alf/alfie/fred algernon/algy alistair ambrose amos andre
andrew/andy/drew angus anthony/tony anton antonio archibald/archie arnold arthur/art augustus/gus
barnaby/barney barry bartholomew/bart basil benedict benjamin/ben/benny/benjy bernard/bernie boris brian
bruce bruno caleb carl carlos cecil charles/charlie/charley/chuck christopher/kit/chris clarence claude
clement clifford clive colin conrad cornelius craig cuthbert cyril daniel/dan/danny david/davy/dave/davie
dennis/denny derek desmond dmitri/mitya dominic donald/don douglas/doug duncan dunstan ebenezer/eben
edgar/ed edmund/ned/ed/eddie edward/ned/ed/eddie/ted/teddy edwin/ed eli elias elijah emil enoch eric erik
ernest/ernie eugene/gene eustace evan ezekiel/zeke ezra felix ferdinand fergus francis/frank franz
frederick/fred/freddy/freddie/fritz gabriel/gabe gareth gavin geoffrey/geoff george/georgie/georgy
gerald/gerry/jerry gideon gilbert/gil giles godfrey gordon graham gregory/greg guy hans harold/harry/hal
harvey hector henry/harry/hal/hank herbert/bert/bertie/herb hiram horace horatio howard hubert hugh hugo
humphrey ian igor isaac/ike ivan/vanya ivor jabez jacob/jake jacques james/jim/jimmy/jamie/jem jason jasper
jeremiah/jerry jeremy/jerry jethro joel john/jack/johnny/johnnie jonah jonas jonathan/jon jorge jose
joseph/joe/joey/jo joshua/josh josiah juan jules julian julius justin karl keith kenneth/ken kevin
laurence/laurie/larry lawrence/laurie/larry lemuel leo leon leonard/len/lenny leopold levi lewis liam lionel
louis lucas lucien ludwig luis luke malcolm marcus mario mark martin matthew/matt/mat maurice max maximilian
michael/mike/mick/micky/misha miguel miles mohammed montague mortimer moses nathan nathaniel/nat/nate neil
neville nicholas/nick/nicky nigel noah noel norman obadiah oliver/ollie/noll omar orlando oscar oswald otto
owen pablo patrick/pat/paddy paul pedro percival/percy peter/pete/petya philip/phil/pip pierre piers quentin
ralph randolph raymond/ray reginald/reggie/reg reuben richard/dick/dicky/rick/richie
robert/bob/bobby/rob/robin/robbie roderick/rod rodney roger roland ronald/ron/ronnie rowland roy rudolph
rufus rupert russell samuel/sam/sammy saul sean sebastian seth sidney/sid silas simon solomon/sol stanley
stephen/steve/stevie stuart terence thaddeus theodore/ted/teddy/theo thomas/tom/tommy timothy/tim
tobias/toby trevor tristram ulysses uriah valentine vernon victor/vic vincent/vince wallace walter/walt/wat
warren wilfred/wilf william/will/bill/billy/willy/willie zachary/zach
"""


def _genders() -> dict[str, str]:
    women, men = ({*entries.replace("/", " ").split()} for entries in (_WOMEN, _MEN))
    return dict.fromkeys(women - men, "she") | dict.fromkeys(men - women, "he")


GIVEN_NAME_GENDERS = _genders()


@cache
def _familiar_forms() -> dict[str, frozenset[str]]:
    entries = (entry.split("/") for entry in (_WOMEN + _MEN).split())
    return {name: frozenset(forms) for name, *forms in entries}


@cache
def listed_nicknames() -> dict[str, set[str]]:
    from nicknames import NickNamer

    return NickNamer().nickname_lookup


@cache
def nicknames_of(name: str) -> frozenset[str]:
    """The familiar forms of a lower-case name.

    The `nicknames` package, drawn from parish records, also makes Louisa an Eliza; so it is asked only about
    names without familiar forms here, and is not believed about a form that looks like a formal name.

    >>> sorted(nicknames_of("thomas"))
    ['tom', 'tommy']
    """
    known = _familiar_forms()
    if known.get(name):
        return known[name]
    listed = listed_nicknames().get(name, set()) - known.keys()
    return frozenset(form for form in listed if len(form) < len(name) - 1 or form.endswith(("y", "ie")))


def is_familiar_form(short: str, name: str) -> bool:
    """Whether the first is a listed nickname for the second, or is made from it as Janey is from Jane.

    >>> is_familiar_form("froggy", "frog"), is_familiar_form("julie", "julia")
    (True, False)
    """
    if short in nicknames_of(name):
        return True
    return short in _diminutives(name) and short not in _familiar_forms()


@cache
def _diminutives(name: str) -> frozenset[str]:
    stems = (name, name + name[-1], name.removesuffix("e")) if len(name) > 2 else ()
    return frozenset(stem + ending for stem in stems for ending in ("y", "ie", "ey"))


def is_pet_form(short: str, name: str) -> bool:
    """Whether an unlisted name could be the other cut short, with or without an ending.

    >>> is_pet_form("priscy", "priscilla"), is_pet_form("hen", "henry"), is_pet_form("mary", "marian")
    (True, True, False)
    """
    stem = re.sub("(ey|ie|y)$", "", short)
    return short not in GIVEN_NAME_GENDERS and len(stem) > 2 and name.startswith(stem)
