import httpx
from libraries import HARBOUR, library_of


def test_a_library_serves_itself_in_the_background(tmp_path):
    library = library_of(tmp_path, {"harbour.txt": HARBOUR})
    address = library.view(port=0)
    assert address.startswith("http://127.0.0.1:")
    served = httpx.get(f"{address.rstrip('/')}/api/cast", trust_env=False, timeout=30).json()
    assert [member["name"] for member in served] == [member.name for member in library.cast()] != []
