"""Drafts by id, and what the person has said about their voice."""

from datetime import date

from app.store.shelf import Shelf, Slot
from app.values.drafts import Draft
from app.values.voice import VoiceChoices

DRAFTS = Shelf("drafts", Draft)
VOICE_CHOICES = Slot("voice", VoiceChoices())
RECONCILED_ON = Slot("sends reconciled on", date.min)
