from talegraph.story.lookup import Lookup

Scene = Lookup
