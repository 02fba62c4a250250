"""Given names: the gender that they usually carry, and their familiar forms."""

from functools import cache

# Each entry is a name, then its familiar forms.
_WOMEN = """
abigail/abby ada adelaide/addie adele adeline/addie agatha/aggie agnes/aggie alexandra/sasha alice/allie
amanda/mandy amelia/milly/emmy amy angela ann/annie/nan/nancy anna/annie/annette anne/annie/nan/nancy
antonia/toni arabella/bella augusta/gussie barbara/babs beatrice/bea/trixie bertha bridget/biddy
caroline/carrie/caro/carol catherine/kitty/kate/katie/cathy/katya cecilia/celia/cissy cecily/cissy
charlotte/lottie christina/chrissie/tina clara claire clarissa/clary constance/connie cora cordelia cynthia
daisy deborah/debby diana/di dinah dolores/lola dora dorothea/dolly/dodo/dora dorothy/dolly/dot edith/edie
edna eleanor/nell/nelly/nellie/nora/ellie elinor/nell/nelly
elizabeth/lizzy/lizzie/liz/eliza/beth/betty/betsy/bess/bessie/bessy/libby/elsie/liza/lise
ellen/nell/nelly/nellie emily/emmy emma/emmy esther/hetty/essie ethel eva evelyn/evie flora
florence/flo/flossie frances/fanny/fran georgiana/georgie gertrude/gertie/trudy grace/gracie gwendolen/gwen
hannah harriet/hattie/hatty helen/nell/nelly/nellie helena/lena henrietta/hetty/etta hester/hetty hilda ida
irene isabel/bella/belle/izzy isabella/bella/belle/izzy jane/janey/jenny/janie janet/jenny jemima
jennifer/jenny/jen jessica/jess/jessie joan joanna/jo josephine/jo/josie judith/judy julia julie juliet
katharine/kitty/kate/katie/kathy katherine/kitty/kate/katie/kathy kathleen/kate/kathy laura lavinia/vinnie
letitia/letty lilian/lily louisa/lou louise/lou lucinda/lucy lucy lydia/liddy mabel madeline/maddy
margaret/meg/maggie/madge/peggy/peg/margery/greta maria marian marianne marie martha/patty/matty
mary/molly/polly/mamie matilda/tilly/mattie/maud mildred/milly millicent/milly miriam natalia/natasha
olivia/livy pamela/pam patricia/pat/patty/trish penelope/penny philippa/pippa phoebe priscilla/prissy
prudence/prue rachel rebecca/becky rosalind/ros rosamond/rosy rose/rosie/rosy ruby ruth/ruthie samantha/sam
sarah/sally/sadie sibyl sophia/sophy/sophie/sonya stella susan/sue/susie/susy/sukey susanna/sue/susie sylvia
teresa/tess/tessie theresa/tess/tessie ursula veronica victoria/vicky violet virginia/ginny
wilhelmina/mina/minnie winifred/winnie
"""
_MEN = """
aaron abraham/abe/bram adam albert/bert/bertie/al alexander/alex/alec/sandy/sasha alexis
alfred/alf/alfie/fred algernon/algy ambrose andrew/andy/drew anthony/tony archibald/archie arnold arthur/art
augustus/gus barnaby/barney bartholomew/bart basil benjamin/ben/benny/benjy bernard/bernie cecil
charles/charlie/charley/chuck christopher/kit/chris clarence colin cornelius cyril daniel/dan/danny
david/davy/dave/davie dennis/denny dmitri/mitya donald/don douglas/doug ebenezer/eben edgar/ed
edmund/ned/ed/eddie edward/ned/ed/eddie/ted/teddy edwin/ed eric ernest/ernie eugene/gene ezekiel/zeke felix
francis/frank frederick/fred/freddy/freddie/fritz gabriel/gabe geoffrey/geoff george/georgie/georgy
gerald/gerry/jerry gilbert/gil godfrey gregory/greg harold/harry/hal harvey henry/harry/hal/hank
herbert/bert/bertie/herb horace howard hugh humphrey isaac/ike ivan/vanya jacob/jake
james/jim/jimmy/jamie/jem jasper jeremiah/jerry jeremy/jerry john/jack/johnny/johnnie jonathan/jon
joseph/joe/joey/jo joshua/josh josiah julian kenneth/ken laurence/laurie/larry lawrence/laurie/larry
leonard/len/lenny lewis lionel louis luke mark martin matthew/matt/mat maurice michael/mike/mick/micky/misha
nathaniel/nat/nate nicholas/nick/nicky oliver/ollie/noll oscar owen patrick/pat/paddy paul percival/percy
peter/pete/petya philip/phil/pip pierre ralph raymond/ray reginald/reggie/reg reuben
richard/dick/dicky/rick/richie robert/bob/bobby/rob/robin/robbie roderick/rod roger ronald/ron/ronnie rupert
samuel/sam/sammy sebastian sidney/sid silas simon solomon/sol stephen/steve/stevie theodore/ted/teddy/theo
thomas/tom/tommy timothy/tim tobias/toby victor/vic vincent/vince walter/walt/wat wilfred/wilf
william/will/bill/billy/willy/willie zachary/zach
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
def _listed_nicknames() -> dict[str, set[str]]:
    from nicknames import NickNamer

    return NickNamer().nickname_lookup


@cache
def nicknames_of(name: str) -> frozenset[str]:
    """The familiar forms of a lower-case name.

    The `nicknames` package, drawn from parish records, also makes Louisa an Eliza; so it is asked only about
    names that are not listed here, and is not believed when it offers another formal name.

    >>> sorted(nicknames_of("thomas"))
    ['tom', 'tommy']
    """
    known = _familiar_forms()
    if name in known:
        return known[name]
    return frozenset(_listed_nicknames().get(name, set()) - known.keys())


def is_familiar_form(short: str, name: str) -> bool:
    """Whether the first is a listed nickname for the second, or is made from it as Janey is from Jane.

    >>> is_familiar_form("froggy", "frog"), is_familiar_form("julie", "julia")
    (True, False)
    """
    if short in nicknames_of(name):
        return True
    stems = (name, name + name[-1], name.removesuffix("e"))
    made = len(name) > 2 and any(short == stem + ending for stem in stems for ending in ("y", "ie", "ey"))
    return made and short not in _familiar_forms()
