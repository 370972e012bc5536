"""News: a person's word that the offer has changed, not that its file was misread.

It is stored like any correction or withdrawal, and told apart by its reason. Nothing may be
learnt about a partner's layout from it.
"""

NEWS = "news: "
"""How the reason of such a correction or event begins."""
