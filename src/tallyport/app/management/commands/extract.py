from tallyport.app.management.stage_command import StageCommand
from tallyport.app.stages.line import Stage


class Command(StageCommand):
    stage = Stage.EXTRACT
