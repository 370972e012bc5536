from django import template

from tallyport.app.web.manage.connection_words import words_for

register = template.Library()
register.filter("kind_words", words_for)
